#pragma once

#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/options/flag.h"
#include "stonecutter/channel.h"
#include "wire/codec/json.h"

// Talking to a running server.
namespace stonecutter::cli {

// A command cannot go on without its result.
template <typename T>
T must(Result<T> result) {
  // Only the server knows its games.
  if (!result && result.error().field == "gameName")
    throw UsageError("--game" + result.error().message.substr(result.error().field.size()));
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// As JSON Lines.
void print_lines(const auto& messages) {
  for (const auto& message : messages) std::cout << wire::to_json(message) << '\n';
}

inline Flag server_flag(std::string& url) {
  url = "http://127.0.0.1:8080";
  return text_flag("--server", "URL", url, "http[s]://host:port[/path] or grpc[s]://host:port");
}

inline Flag ca_file_flag(Trust& trust) {
  return text_flag("--ca-file", "PATH", trust.ca_file,
                   "The authorities to trust for TLS, as PEM, instead of the system's");
}

// An operator's connection, which opens on the first call.
class AdminConnection {
 public:
  // `own`, and those that say where the server and its token are.
  std::vector<Flag> with_flags(std::vector<Flag> own);

  template <typename Response>
  Result<Response> call(const std::string& method, const google::protobuf::MessageLite& request) {
    return channel().call<Response>(method, request, token_for(method));
  }

  template <typename Response>
  Result<void> stream(const std::string& method, const google::protobuf::MessageLite& request,
                      const std::function<void(const Response&)>& on_message) {
    return channel().stream<Response>(method, request, on_message, token_for(method));
  }

  // Calls `on_page` with every page of a list.
  template <typename Response>
  void for_each_page(const std::string& method, auto request, const auto& on_page) {
    do {
      const auto page = must(call<Response>(method, request));
      on_page(page);
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
  }

  Channel& channel();

 private:
  // Read on first use, so that a command whose methods are open needs no token.
  std::string_view token_for(std::string_view method);

  std::string url_;
  Trust trust_;
  std::string token_file_ = "data/admin.token";
  std::string token_;
  std::optional<Channel> channel_;
};

}  // namespace stonecutter::cli
