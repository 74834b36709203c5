#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "service/api/api.h"

namespace stonecutter::net {

// Where the server is between its start and its end. Any thread may call it.
class Lifecycle {
 public:
  // Once only. Both must outlive every request.
  void open(service::Api& api, std::function<bool()> is_writable) {
    is_writable_ = std::move(is_writable);
    api_ = &api;
  }
  void drain() { draining_ = true; }

  // Null until `open`.
  [[nodiscard]] service::Api* api() const { return api_; }
  [[nodiscard]] bool is_starting() const { return api_ == nullptr && !draining_; }

  // Why new calls should go elsewhere. Empty when the server is ready.
  [[nodiscard]] std::string_view hindrance() const {
    if (draining_) return "draining";
    if (api_ == nullptr) return "starting";
    return is_writable_() ? "" : "unable to write";
  }

 private:
  std::function<bool()> is_writable_;
  std::atomic<service::Api*> api_ = nullptr;
  std::atomic<bool> draining_ = false;
};

}  // namespace stonecutter::net
