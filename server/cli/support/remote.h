#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/options/flag.h"
#include "stonecutter/channel.h"

// Talking to a running server.
namespace stonecutter::cli {

// A command cannot go on without its result.
template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

inline Flag server_flag(std::string& url) {
  url = "http://127.0.0.1:8080";
  return text_flag("--server", "URL", url, "http://host:port or grpc://host:port");
}

// An operator's connection, which opens on the first call.
class AdminConnection {
 public:
  // `own`, and the two that say where the server and its token are.
  std::vector<Flag> with_flags(std::vector<Flag> own);

  template <typename Response>
  Result<Response> call(const std::string& method, const google::protobuf::MessageLite& request) {
    Channel& open = channel();
    return open.call<Response>("AdminService/" + method, request, token_);
  }

 private:
  Channel& channel();

  std::string url_;
  std::string token_file_ = "data/admin.token";
  std::string token_;
  std::optional<Channel> channel_;
};

}  // namespace stonecutter::cli
