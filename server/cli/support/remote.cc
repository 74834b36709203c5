#include "cli/support/remote.h"

#include "cli/support/files.h"

namespace stonecutter::cli {

std::vector<Flag> AdminConnection::with_flags(std::vector<Flag> own) {
  own.push_back(server_flag(url_));
  own.push_back(ca_file_flag(trust_));
  own.push_back(
      text_flag("--admin-token-file", "PATH", token_file_, "The file that holds the admin token"));
  return own;
}

std::string_view AdminConnection::token_for(std::string_view method) {
  if (token_.empty() && method.starts_with("AdminService/")) token_ = read_token_file(token_file_);
  return token_;
}

Channel& AdminConnection::channel() {
  if (channel_) return *channel_;
  auto transport = must(open_transport(url_, trust_));
  // Rating levels or verifying a board is slow, but a server that is not there should be reported
  // at once.
  constexpr std::chrono::minutes kPatience{60};
  return channel_.emplace(
      std::move(transport),
      Options{.deadline = kPatience, .attempt_timeout = kPatience, .max_attempts = 4});
}

}  // namespace stonecutter::cli
