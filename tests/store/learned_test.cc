#include "store/contract.h"

namespace stonecutter::service {
namespace {

// No two of its numbers are the same, so a column out of place shows.
Learned everything_learned(Id player) {
  learning::GameState game{.variation = {0.1, 0.2, 0.3, 0.4}};
  game.curve.add(950, {2, 3}, 1);
  game.skills.add(159, 7);
  learning::Histogram scores;
  scores.add(3, 9);
  const learning::PlayerState own{{{1.5, 2.5}, {3.5, 4.5}, -5.5},
                                  6,
                                  7.5,
                                  8,
                                  9,
                                  0,
                                  {10, 11, 12},
                                  {{100, {13, 14, 15}}, {1, {16, 17, 18}}},
                                  {kPlayer, 19}};
  return {{{kKey.game, game}},
          {{{kKey.game, 100}, scores}},
          {{1, {{1, 2, 3, 4, 5, 6}, {7.5, -8.5}, {9.5, 10.5}, 11}}},
          {{{player, kKey.game}, own}},
          {{{player, 1}, {2, true, {3.5, 4.5}, learning::Voice::kNewcomer, false}}}};
}

Learned keys_of(Learned learned) {
  const auto clear = [](auto&... maps) {
    (std::ranges::for_each(maps, [](auto& entry) { entry.second = {}; }), ...);
  };
  clear(learned.games, learned.scores, learned.levels, learned.players, learned.meetings);
  return learned;
}

TEST_P(StoreContract, KeepsWhatIsLearnedOnlyFromTheRevisionBefore) {
  const Learned all = everything_learned(kPlayer);
  ASSERT_TRUE(commit({SaveLearned{{1, 40}, keys_of(all)}}));
  EXPECT_FALSE(commit({SaveLearned{{1, 50}, all}}));
  EXPECT_FALSE(commit({SaveLearned{{3, 50}, all}}));
  EXPECT_EQ(wait(store().learned(keys_of(all))).levels, keys_of(all).levels);

  Learned later = all;
  later.meetings = {{{kPlayer, 2}, all.meetings.begin()->second}};
  ASSERT_TRUE(commit({SaveLearned{{2, 60}, later}}));
  reopen();
  const Learned read = wait(store().learned(keys_of(later)));
  EXPECT_EQ(std::tie(read.games, read.scores, read.levels, read.players, read.meetings),
            std::tie(later.games, later.scores, later.levels, later.players, later.meetings));
  const LearnerPosition position = wait(store().learner_position());
  EXPECT_EQ(std::pair(position.revision, position.last_move), std::pair(2L, 60L));
}

TEST_P(StoreContract, KeepsNothingLearnedOfAPlayerWhoIsGone) {
  const Learned all = everything_learned(kPlayer);
  ASSERT_TRUE(commit({ErasePlayer{kPlayer}, SaveLearned{{1, 1}, all}}));
  const Learned read = wait(store().learned(keys_of(all)));
  EXPECT_EQ(std::tuple(read.players, read.meetings, read.levels),
            std::tuple(keys_of(all).players, keys_of(all).meetings, all.levels));
}

TEST_P(StoreContract, AReviewStartsAgainIfTheTrustChangesMeanwhile) {
  const auto next = [&] {
    const auto review = wait(store().learner_position()).next_review;
    return review ? std::optional(std::pair(review->trusted, review->from.value_or(-1)))
                  : std::nullopt;
  };
  ASSERT_TRUE(commit({SetBanned{kPlayer, false}}));
  EXPECT_EQ(next(), std::nullopt);
  ASSERT_TRUE(commit({SetBanned{kPlayer}, SaveReview{{kPlayer, false, 7}}, SetBanned{kPlayer}}));
  EXPECT_EQ(next(), std::pair(false, 7));
  ASSERT_TRUE(commit({SetBanned{kPlayer, false}, SaveReview{{kPlayer, false}}}));
  EXPECT_EQ(next(), std::pair(true, 0));
  ASSERT_TRUE(commit({SaveReview{{kPlayer, true}}}));
  EXPECT_EQ(next(), std::nullopt);
}

}  // namespace
}  // namespace stonecutter::service
