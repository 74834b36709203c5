#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "support/metric.h"
#include "support/raw_http.h"
#include "support/test_server.h"
#include "support/waiting.h"

// Calls that the SDK would not make, and what the tests of this folder share.
namespace stonecutter::test {

struct OddCall {
  std::string method = "/stonecutter.v1.LeaderboardService/ListBoards";
  std::multimap<std::string, std::string> headers;
  bool withhold_request = false;
  bool gzip = false;
  std::string authority;  // The file of the one to trust, for grpcs://.
  // These two are for gRPC. While `before_reading` runs, the server has room to send 8 bytes.
  std::string request;
  std::function<void()> before_reading;
};

struct OddReply {
  std::string outcome;  // "ok", the reason, or without one the code's name.
  std::string message;
  std::string request_id;
};

// Sends one request on a new connection, by the protocol that the URL names.
OddReply call_oddly(const std::string& url, const OddCall& call = {});

// One request on a new connection. Empty if the handshake fails.
std::string ask_over_tls(const std::string& url, const std::string& authority,
                         const std::string& request, int highest_version = 0);

std::string get(const std::string& target, const std::string& headers = {});
std::string fetch(const std::string& url, const std::string& target,
                  const std::string& headers = {});

inline auto is_reply(int status, const std::string& part = {}) {
  return testing::AllOf(testing::StartsWith("HTTP/1.1 " + std::to_string(status)),
                        testing::HasSubstr(part));
}

}  // namespace stonecutter::test
