#include <cerrno>

#include <absl/synchronization/mutex.h>
#include <gmock/gmock.h>

#include "stonecutter/transport.h"
#include "support/threads.h"

namespace stonecutter {
namespace {

// This is what gRPC does while connect()'s result is still in errno. No connection is made.
TEST(GrpcTransport, ThreadsThatQueueForALockDoNotSpoilAConnection) {
  ASSERT_TRUE(open_transport("grpc://127.0.0.1:1"));
  absl::Mutex mutex;

  int absent = 4;
  const auto all_are_here = [&] { return absent == 0; };
  const auto left_in_errno = test::all_at_once(absent, [&](int) {
    errno = EINPROGRESS;
    const absl::MutexLock lock(&mutex);
    --absent;
    mutex.Await(absl::Condition(&all_are_here));
    return errno;
  });
  EXPECT_THAT(left_in_errno, testing::Each(testing::Ne(ENOENT)));
}

}  // namespace
}  // namespace stonecutter
