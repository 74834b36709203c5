#include "net/http/hang_up_watch.h"

#include <array>
#include <unordered_map>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <sys/epoll.h>

namespace stonecutter::net {

namespace asio = boost::asio;

// Asio cannot wait for the end of the input apart from the input, so each loop has an epoll set of
// its own for that.
class HangUpWatch::OfLoop final : public asio::io_context::service {
 public:
  static inline asio::io_context::id id;

  explicit OfLoop(asio::io_context& loop) : asio::io_context::service(loop), set_(loop) {}

  void add(int descriptor, std::function<void(HangUp)> report) {
    if (!set_.is_open()) {
      const int made = epoll_create1(EPOLL_CLOEXEC);
      if (made < 0) return;
      set_.assign(made);
    }
    epoll_event wanted{EPOLLRDHUP | EPOLLET, {.fd = descriptor}};
    if (epoll_ctl(set_.native_handle(), EPOLL_CTL_ADD, descriptor, &wanted) != 0) return;
    reports_[descriptor] = std::move(report);
    wait();
  }

  void remove(int descriptor) {
    if (reports_.erase(descriptor) == 0) return;
    epoll_ctl(set_.native_handle(), EPOLL_CTL_DEL, descriptor, nullptr);
    // A wait would keep the loop from ending.
    if (reports_.empty()) set_.cancel();
  }

 private:
  void wait() {
    if (reports_.empty() || std::exchange(waiting_, true)) return;
    set_.async_wait(asio::posix::descriptor_base::wait_read, [this](boost::system::error_code) {
      waiting_ = false;
      report_some();
      wait();
    });
  }

  void report_some() {
    std::array<epoll_event, 64> events{};
    const int count = epoll_wait(set_.native_handle(), events.data(), events.size(), 0);
    for (int i = 0; i < count; ++i) {
      const epoll_event event = events[static_cast<std::size_t>(i)];
      const auto found = reports_.find(int{event.data.fd});
      if (found == reports_.end()) continue;
      const auto report = found->second;
      report((event.events & (EPOLLHUP | EPOLLERR)) != 0 ? HangUp::kGone : HangUp::kSendsNoMore);
    }
  }

  asio::posix::stream_descriptor set_;
  std::unordered_map<int, std::function<void(HangUp)>> reports_;
  bool waiting_ = false;
};

HangUpWatch::HangUpWatch(const Executor& loop, int descriptor, std::function<void(HangUp)> report)
    : all_(&asio::use_service<OfLoop>(loop.target<asio::io_context::executor_type>()->context())),
      descriptor_(descriptor) {
  all_->add(descriptor, std::move(report));
}

HangUpWatch::~HangUpWatch() { all_->remove(descriptor_); }

}  // namespace stonecutter::net
