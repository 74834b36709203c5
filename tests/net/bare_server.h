#pragma once

#include "net/listener.h"
#include "net/server_context.h"
#include "service/api/bulk_work.h"
#include "service/views/admin_tokens.h"
#include "service/views/keyring.h"
#include "service/views/restrictions.h"
#include "support/fake_clock.h"

namespace stonecutter::test {

// What the ports need, with no service behind it, so that a test can hold them in any state.
struct BareServer {
  explicit BareServer(std::chrono::milliseconds patience = std::chrono::minutes(1))
      : context{patience,
                std::chrono::minutes(1),
                net::ClientAddresses({}),
                net::ConnectionLimit(100),
                nullptr,
                {},
                net::EventLoops(1)} {}

  std::unique_ptr<net::Listener> listen(const std::string& scheme, std::string& url) {
    auto listener =
        std::make_unique<net::Listener>(context, scheme, "127.0.0.1:0", net::Audience::kEveryone);
    url = scheme + "://" + listener->address();
    return listener;
  }

  FakeClock clock;
  service::Keyring keys;
  service::Restrictions restrictions;
  service::AdminTokens admin_tokens;
  service::Authorizer authorizer{keys, restrictions, admin_tokens, clock, {}};
  service::BulkWork bulk;
  service::Api api{authorizer, keys, bulk};
  net::ServerContext context;
};

}  // namespace stonecutter::test
