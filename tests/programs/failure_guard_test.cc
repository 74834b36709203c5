#include "service/judging/failure_guard.h"

#include <gmock/gmock.h>

#include "service/support/refusal.h"
#include "support/fake_clock.h"

namespace stonecutter::test {
namespace {

class Failures : public testing::Test {
 protected:
  static service::Caller caller(service::Id player, const std::string& address) {
    return {{player}, [address] { return address; }};
  }

  void fail(service::Id player, int times = 1) {
    while (times-- > 0) guard.count_failure({service::GameNumber{3}, caller(player, "shared")});
  }

  std::string treatment(service::Id player, bool established, const std::string& address = "shared",
                        short game = 3) {
    try {
      return guard.admit({service::GameNumber{game}, caller(player, address), established})
                 ? "apart"
                 : "usual";
    } catch (const service::Refusal& refusal) {
      return "wait " + std::to_string(refusal.retry_delay().count() / 1'000);
    }
  }

  FakeClock clock;
  service::FailureGuard guard{clock};
};

TEST_F(Failures, FollowAPlayerToAnyAddressButIntoNoOtherGame) {
  fail(1, 4);
  EXPECT_EQ(treatment(1, true, "other"), "apart");
  fail(1);
  EXPECT_EQ(treatment(1, true, "other"), "wait 60");
  EXPECT_EQ(treatment(1, true, "shared", 4), "usual");
}

TEST_F(Failures, OfManyGuestsShutOutTheirAddressesNewcomersFirst) {
  constexpr service::Id kHonest = 1'000;
  service::Id guest = 0;
  while (guest < 2) fail(++guest);
  EXPECT_EQ(treatment(kHonest, false), "usual");
  while (guest < 24) fail(++guest);
  EXPECT_EQ(treatment(kHonest, false), "apart");
  fail(++guest);
  EXPECT_EQ(treatment(kHonest, false), "wait 30");
  EXPECT_EQ(treatment(service::kNoId, false), "wait 30");
  EXPECT_EQ(treatment(kHonest, true), "usual");
  EXPECT_EQ(treatment(kHonest, false, "other"), "usual");
  while (guest < 49) fail(++guest);
  EXPECT_EQ(treatment(kHonest, true), "wait 30");
  clock.advance(std::chrono::minutes(25));
  EXPECT_EQ(treatment(kHonest, false), "usual");
}

}  // namespace
}  // namespace stonecutter::test
