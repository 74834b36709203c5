#include "stonecutter/client.h"

#include <random>
#include <utility>

#include "dispatcher.h"

namespace stonecutter {

std::string new_device_secret() {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::random_device entropy;
  std::string secret(48, '0');
  for (char& digit : secret) digit = kDigits[entropy() % kDigits.size()];
  return secret;
}

Result<Client> Client::connect(std::string_view url, Options options) {
  auto transport = open_transport(url, options.trust);
  if (!transport) return tl::unexpected(transport.error());
  return Client(std::move(*transport), std::move(options));
}

Client::Client(std::unique_ptr<Transport> transport, Options options)
    : PlayerApi(std::make_shared<sdk::Core>(Channel(std::move(transport), std::move(options)))) {}

Client& Client::operator=(Client&& other) noexcept {
  Client taken(std::move(other));
  std::swap(core_, taken.core_);
  return *this;
}

Client::~Client() {
  if (!core_) return;
  core_->dispatcher.close();
  core_->outbox.close();
}

std::size_t Client::poll() {
  // A callback may destroy this client.
  const auto core = core_;
  return core->dispatcher.poll();
}

void Client::cancel_all() { core_->dispatcher.cancel_all(); }

Result<void> Client::open_outbox(const std::string& path) {
  return core_->outbox.open(path).map([&] { core_->authenticator.outbox_opened(); });
}

std::string Client::player_id() const {
  const std::string owner =
      core_->outbox.resolve(core_->authenticator.owner(*core_->authenticator.current()));
  return sdk::is_fingerprint(owner) ? "" : owner;
}

}  // namespace stonecutter
