#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "net/http/http_connection.h"

namespace stonecutter::net {

// The Api over HTTP. It must outlive the loops' tasks.
class HttpServer {
 public:
  HttpServer(ServerContext& server, std::unique_ptr<Listener> listener, Cors cors = {});

  // Takes no more connections, and closes each once its request in flight is answered, or at the
  // deadline. It does not wait for that: joining the loops does.
  void drain(std::chrono::steady_clock::time_point deadline);

 private:
  void remember(const std::shared_ptr<HttpConnection>& open);

  Router router_;
  // Touched by the listener's loop, and by `drain` once the listener is gone.
  std::vector<std::weak_ptr<HttpConnection>> connections_;
  std::size_t tidy_at_ = 0;
  std::unique_ptr<Listener> listener_;
};

}  // namespace stonecutter::net
