#include "service/support/attempt_queue.h"

#include <string>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <gmock/gmock.h>

namespace stonecutter::service {
namespace {

// Each attempt notes its name as it begins, and each caller a "!" and its name if it is refused.
class QueuedAttempts : public testing::Test {
 protected:
  std::string after_calling(std::uint64_t key, char name) {
    spawn(loop_.get_executor(), call(key, name));
    return news();
  }

  std::string after_a_fails() {
    fail_();
    return news();
  }

 private:
  Task<> attempt(char name) {
    events_ += name;
    if (name != 'a') co_return;
    co_await suspend([this](Resume resume) { fail_ = std::move(resume); });
    throw contended();
  }

  Task<> call(std::uint64_t key, char name) {
    try {
      co_await queue_.run(key, attempt(name));
    } catch (const Refusal&) {
      events_ += std::string("!") + name;
    }
  }

  std::string news() {
    loop_.restart();
    loop_.poll();
    return std::exchange(events_, "");
  }

  boost::asio::io_context loop_;
  AttemptQueue queue_;
  Resume fail_;
  std::string events_;
};

TEST_F(QueuedAttempts, OnlyThoseWhoWaitedForThatKeyShareARefusal) {
  EXPECT_EQ(after_calling(1, 'a'), "a");
  EXPECT_EQ(after_calling(1, 'b'), "");
  EXPECT_EQ(after_calling(2, 'c'), "c");
  EXPECT_EQ(after_a_fails(), "!a!b");
  EXPECT_EQ(after_calling(1, 'd'), "d");
}

}  // namespace
}  // namespace stonecutter::service
