#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "service/api/api.h"

namespace stonecutter::net {

// As `Api::answer`.
using AnswerCall = std::function<service::Task<service::Answer>(service::Call, service::SendBytes)>;

// Where the server is between its start and its end. Any thread may call it.
class Lifecycle {
 public:
  // Once only. Both must outlive every request.
  void open(service::Api& api, std::function<bool()> is_writable) {
    open(api, std::move(is_writable), std::bind_front(&service::Api::answer, &api));
  }
  // The same, with something else to answer the calls of the Api's methods.
  void open(service::Api& api, std::function<bool()> is_writable, AnswerCall answer) {
    answer_ = std::move(answer);
    is_writable_ = std::move(is_writable);
    api_ = &api;
  }
  void drain() { draining_ = true; }

  // Null until `open`.
  [[nodiscard]] service::Api* api() const { return api_; }
  [[nodiscard]] const AnswerCall& answer() const { return answer_; }
  [[nodiscard]] bool is_starting() const { return api_ == nullptr && !draining_; }

  // Why new calls should go elsewhere. Empty when the server is ready.
  [[nodiscard]] std::string_view hindrance() const {
    if (draining_) return "draining";
    if (api_ == nullptr) return "starting";
    return is_writable_() ? "" : "unable to write";
  }

 private:
  std::function<bool()> is_writable_;
  AnswerCall answer_;
  std::atomic<service::Api*> api_ = nullptr;
  std::atomic<bool> draining_ = false;
};

}  // namespace stonecutter::net
