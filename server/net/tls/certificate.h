#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>

struct ssl_ctx_st;

namespace stonecutter::net {

// The server's certificate and key, which follow two PEM files.
class Certificate {
 public:
  struct Pair {
    std::string chain;
    std::string key;
    std::shared_ptr<ssl_ctx_st> context;  // For HTTP. gRPC makes its own from the text.
    std::chrono::sys_seconds expires;
  };

  // Throws one line for the operator if the files are not a pair.
  Certificate(std::string chain_file, std::string key_file);

  // For a new connection. Any thread may call it.
  [[nodiscard]] std::shared_ptr<const Pair> current() const;

  // Takes up the files if they have changed. If they are not a pair, or have expired, it logs that
  // and keeps what it has. For one thread at a time.
  void reload();

 private:
  void use(Pair pair);

  std::string chain_file_;
  std::string key_file_;
  std::string last_read_;
  bool settled_ = true;  // Whether `last_read_` has been either used or reported.
  mutable std::mutex mutex_;
  std::shared_ptr<const Pair> current_;
};

}  // namespace stonecutter::net
