#include <gmock/gmock.h>

#include "levels/random.h"
#include "service/api/authorizer.h"
#include "service/boards/live_board.h"
#include "service/views/admin_tokens.h"
#include "service/views/keyring.h"
#include "service/views/watched_clock.h"
#include "support/fake_clock.h"

namespace stonecutter::service {
namespace {

using namespace std::chrono_literals;

std::vector<std::tuple<Id, Id, int>> rows_of(const std::vector<Standing>& standings) {
  std::vector<std::tuple<Id, Id, int>> rows;
  rows.reserve(standings.size());
  for (const Standing& own : standings) rows.emplace_back(own.player, own.run, own.points());
  return rows;
}

TEST(LiveBoard, ASnapshotStaysAsItWasWhateverHappensWhileItIsRead) {
  constexpr BoardId kAllTime{{}, GameNumber{1}};
  levels::Random random(3);
  Restrictions restrictions;
  const auto board =
      std::make_shared<LiveBoard>(kAllTime, std::vector<Standing>(), std::set<Id>(), restrictions);
  std::int64_t order = 0;
  const auto change = [&](int times) {
    for (int i = 0; i < times; ++i) {
      const auto player = static_cast<Id>(1 + random.below(900));
      ++order;
      const Score score{kAllTime, player, order, static_cast<int>(random.below(500)), {}, order};
      Changes changes;
      if (random.chance(0.8)) {
        changes.scores = {score};
      } else if (random.chance(0.5)) {
        changes.rescored = {
            {kAllTime, player, random.chance(0.5) ? std::optional(score) : std::nullopt}};
      } else {
        changes.players = {
            {.player = player, .banned = random.chance(0.5), .deleted = random.chance(0.1)}};
      }
      restrictions.apply(changes);
      board->apply(changes);
    }
  };
  for (int round = 0; round < 20; ++round) {
    change(300);
    std::vector<Standing> copy;
    board->read([&](const Ranking& ranking) { copy = ranking.slice(0, ranking.size()); });
    ASSERT_TRUE(std::ranges::none_of(
        copy, [&](const Standing& own) { return restrictions.of(own.player).banned; }));
    LiveBoard::Snapshot snapshot(board);
    std::vector<Standing> read;
    for (std::vector<Standing> some; change(20 * round), !(some = snapshot.next()).empty();)
      read.insert(read.end(), some.begin(), some.end());
    ASSERT_EQ(rows_of(read), rows_of(copy));
  }
}

TEST(Restrictions, ATokenFromBeforeWhatIsRememberedMustBeRenewedAndNoBanIsForgotten) {
  const test::FakeClock clock;
  const Keyring keys({"a key for the tokens of this test alone"});
  Restrictions restrictions(2);
  const AdminTokens admin_tokens;
  Authorizer authorizer(keys, restrictions, admin_tokens, clock, {});
  const auto token_of = [&](Id player) {
    return "Bearer " +
           sign_token({player, 1, 0, true, Time::max(), restrictions.last_ending()}, keys);
  };
  const auto refusal = [&](const std::string& token) -> std::optional<Reason> {
    try {
      EXPECT_TRUE(authorizer.admit(Access::kPlayer, {token, [] { return ""; }}).known);
    } catch (const Refusal& refused) {
      return refused.reason();
    }
    return std::nullopt;
  };
  const std::string ended = token_of(1);
  restrictions.apply({.players = {{.player = 1, .token_generation = 1, .ending_order = 10},
                                  {.player = 2, .banned = true, .ending_order = 11}}});
  const std::string later = token_of(9);
  EXPECT_EQ(refusal(ended), Reason::kTokenInvalid);
  restrictions.apply({.players = {{.player = 3, .deleted = true, .ending_order = 12},
                                  {.player = 4, .deleted = true, .ending_order = 13}}});
  EXPECT_EQ(restrictions.of(1).token_generation, 0);
  EXPECT_EQ(refusal(ended), Reason::kTokenExpired);
  EXPECT_EQ(refusal(later), std::nullopt);
  EXPECT_EQ(refusal(token_of(2)), Reason::kPlayerBanned);
}

TEST(WatchedClock, TrustsANewTimeOnlyOnceItHasLasted) {
  test::FakeClock fake;
  const WatchedClock clock(fake);
  fake.advance(1h);
  const Time before = clock.now();
  fake.step(24h);
  const Time wrong = clock.now();
  fake.advance(9min);
  EXPECT_EQ(std::tuple(clock.now(), clock.earliest()), std::tuple(wrong + 9min, before + 9min));
  fake.step(-24h);
  EXPECT_TRUE(clock.is_yet_to_come(wrong));

  const Time right = clock.now();
  fake.step(-24h);
  EXPECT_EQ(clock.earliest(), right - 24h);
  EXPECT_TRUE(clock.has_just_stepped());
  EXPECT_FALSE(clock.is_yet_to_come(right));
  fake.advance(10min);
  EXPECT_TRUE(clock.is_yet_to_come(right));
  fake.step(48h);
  EXPECT_LT(clock.earliest(), right);
  fake.advance(10min);
  EXPECT_EQ(clock.earliest(), clock.now());
}

}  // namespace

}  // namespace stonecutter::service
