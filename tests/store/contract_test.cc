// What every back end of the Store must do.
#include "store/contract.h"

#include <gmock/gmock.h>

#include "support/threads.h"

namespace stonecutter::service {
namespace {

using testing::ElementsAre;
using testing::Field;

INSTANTIATE_TEST_SUITE_P(On, StoreContract,
                         testing::Values(Backend{"sqlite", on_sqlite},
                                         Backend{"postgres", on_postgres}),
                         testing::PrintToStringParamName());

TEST_P(StoreContract, KeepsEveryFieldAcrossAReopening) {
  const ProgressRecord progress{kKey,
                                2,
                                {rules::Phase::kOver, 0, 1, 6, 7, 900},
                                {42, "chain", kTime, kTime + std::chrono::hours(1), 3, 4, true},
                                1,
                                {70'000'000, 255, 1},
                                evidence::day_of(kTime),
                                77};
  ASSERT_TRUE(commit({AddKey{{1, KeyPurpose::kEvidence, std::string("k\0y", 3)}},
                      AddDevice{{9, kPlayer, "hash", kTime}},
                      RecordMove{{1, 42, 1, 3, "sent", "judged", kTime}, progress, true},
                      SaveRun{{42, kKey, 1, 7, 900, kTime}}}));
  reopen();
  EXPECT_EQ(wait(store().snapshot()).keys.at(0).secret, std::string("k\0y", 3));
  EXPECT_EQ(wait(store().players({5, kPlayer})).at(0).display_name, "'); DROP TABLE players; --");
  EXPECT_EQ(wait(store().device("hash")).value().created, kTime);
  EXPECT_EQ(wait(store().levels_by_id({"none", "one"})).at(0).message, std::string("\0\xff", 2));

  const ProgressRecord stored = wait(store().progress(kKey)).value();
  EXPECT_EQ(std::tie(stored.turn, stored.state, stored.evidence, stored.level, stored.recent,
                     stored.day, stored.race),
            std::tie(progress.turn, progress.state, progress.evidence, progress.level,
                     progress.recent, progress.day, progress.race));
  const MoveRecord past = wait(store().moves(kKey, {1, 1, 1})).at(0);
  EXPECT_EQ(std::tie(past.run, past.tries, past.move, past.outcome, past.time, past.level_id),
            std::tuple(42, 3, "sent", "judged", kTime, "one"));
  const RunRecord run = wait(store().run(42)).value();
  EXPECT_EQ(std::tie(run.key, run.levels_beaten, run.score, run.started, run.ended),
            std::tuple(kKey, 7, 900, kTime, std::nullopt));
}

TEST_P(StoreContract, AFailedPreconditionUndoesTheWholeCommit) {
  ASSERT_TRUE(commit({AddDevice{{9, kPlayer, "hash", kTime}}, SaveRun{{42, kKey}}, AddKey{{1}}}));
  const std::vector<Write> failing{AddKey{{1}},
                                   AddDevice{{11, 5, "new"}},
                                   SetLinkCode{5},
                                   UseLinkCode{},
                                   SignOut{kPlayer, 10},
                                   SetBanned{5},
                                   ErasePlayer{5},
                                   SetRunStatus{kPlayer, 5},
                                   RestoreProgress{{.key = kKey, .level = 1}, 2},
                                   AdvanceProgress{{.key = kKey, .turn = 3, .level = 1}},
                                   AddPlayer{{kPlayer}},
                                   AddDevice{{10, kPlayer, "hash"}},
                                   RenamePlayer{5, "nobody"},
                                   level("one"),
                                   SetRetired{99},
                                   TakeLevel{1},
                                   SaveRace{{.id = 5, .last_event = 2}, {{5, 2}}},
                                   TakeSeat{{5}},
                                   MatchSeat{{kPlayer}, 5},
                                   SaveRating{{5, kKey.game, 1}},
                                   SaveRating{{kPlayer, kKey.game, 2}},
                                   StartProgress{{.key = kKey, .level = 1}},
                                   StartProgress{{.key = {5}, .level = 1}},
                                   move(2),
                                   SaveRun{{42, {kPlayer, GameNumber{1}}}}};
  const std::int64_t position = wait(store().snapshot()).position;
  for (const Write& write : failing)
    EXPECT_FALSE(commit({AddPlayer{{1}}, level("two"), write})) << write.index();
  EXPECT_TRUE(wait(store().players({1})).empty());
  EXPECT_TRUE(wait(store().changes_after(position)).levels.empty());
}

TEST_P(StoreContract, OfRivalsForATurnExactlyOneCommits) {
  for (int turn = 1; turn <= 20; ++turn) {
    const auto held = test::all_at_once(8, [&](int i) {
      // Its neighbours in a group may fail without taking this one with them.
      EXPECT_TRUE(commit({AddPlayer{{(100 * turn) + i}}}));
      return commit({move(turn)});
    });
    ASSERT_EQ(std::ranges::count(held, true), 1);
  }
  EXPECT_EQ(wait(store().moves(kKey, {1, 99, 99})).size(), 20);
}

TEST_P(StoreContract, FindsAnyRangeOfMovesAmongOtherPlayers) {
  constexpr int kTurns = 200;
  const ProgressKey other{kPlayer, GameNumber{1}};
  std::vector<Write> writes{StartProgress{{.key = other, .level = 1}}};
  for (int turn = 1; turn <= kTurns; ++turn)
    writes.insert(writes.end(), {move(turn), move(turn, other)});
  ASSERT_TRUE(commit(writes));
  for (const int latest : {0, 1, 63, 64, 65, 128, 191, 192, 193, 200, 999}) {
    for (const TurnRange range :
         {TurnRange{1, latest, 5}, {1, latest, 300}, {latest, latest, 1}, {60, latest, 70}}) {
      std::vector<std::string> expected;
      for (int turn = std::min(latest, kTurns);
           turn >= std::max(1, range.earliest) && std::ssize(expected) < range.limit; --turn) {
        expected.push_back("move " + std::to_string(turn));
      }
      std::vector<std::string> found;
      for (const MoveRecord& past : wait(store().moves(kKey, range))) found.push_back(past.move);
      ASSERT_EQ(found, expected) << range.earliest << " to " << latest;
    }
  }
}

TEST_P(StoreContract, ARunKeepsItsStartAsItGrows) {
  const Time later = kTime + std::chrono::hours(1);
  ASSERT_TRUE(commit({SaveRun{{1, kKey, 3, 1, 50, kTime}},
                      SaveRun{{1, kKey, 9, 2, 80, later, 9, later, 30, "chain", later}},
                      SaveRun{{2, kKey, 12}}}));
  const auto runs = wait(store().runs(kKey, {1, 99, 9}));
  ASSERT_THAT(runs, ElementsAre(Field(&RunRecord::id, 2), Field(&RunRecord::id, 1)));
  EXPECT_EQ(std::tie(runs[1].first_turn, runs[1].started, runs[1].score, runs[1].last_turn,
                     runs[1].ended),
            std::tuple(3, kTime, 80, 9, later));
  EXPECT_THAT(wait(store().runs(kKey, {1, 11, 9})), ElementsAre(Field(&RunRecord::id, 1)));
}

TEST_P(StoreContract, AScoreCountsUnlessItsRunIsSetAsideOrItsPlayerIsDeleted) {
  const BoardId board = BoardId::at(kTime, BoardKind::kWeekly, kKey.game);
  const auto counted = [&] { return wait(store().board(board, 0, 9)).scores; };
  const auto left_out = [&] { return wait(store().left_out(board, kPlayer, true, {-1, 0}, 9)); };
  const auto omitted_as = [](std::optional<OmissionReason> reason) {
    return Field(&LeftOutScore::reason, reason);
  };
  ASSERT_TRUE(commit(
      {SaveRun{{1, kKey}}, SaveRun{{2, kKey}}, SaveScore{{board, kPlayer, 1, 10, kTime}},
       SaveScore{{board, kPlayer, 2, 20, kTime}}, SaveScore{{board, kPlayer, 1, 30, kTime}}}));
  ASSERT_THAT(counted(), ElementsAre(Field(&Score::points, 30), Field(&Score::points, 20)));
  EXPECT_GT(counted()[0].order, counted()[1].order);
  const BoardSlice first = wait(store().board(board, 0, 1));
  EXPECT_THAT(wait(store().board(board, first.next.value(), 9)).scores,
              ElementsAre(Field(&Score::run, 2)));

  const std::int64_t position = wait(store().snapshot()).position;
  ASSERT_TRUE(commit({FlagRun{kPlayer, 1, "first", true}, FlagRun{kPlayer, 1, "second", false}}));
  EXPECT_EQ(wait(store().changes_after(position)).rescored.at(0).best.value().run, 2);
  EXPECT_THAT(wait(store().flagged_runs(position + 9, 9)),
              ElementsAre(Field(&RunRecord::flag, "first")));
  EXPECT_THAT(wait(store().board(board, 0, 9)).moderated, ElementsAre(kPlayer));
  EXPECT_THAT(left_out(), ElementsAre(omitted_as(OmissionReason::kHeld), omitted_as(std::nullopt)));
  ASSERT_TRUE(commit({ErasePlayer{kPlayer}}));
  EXPECT_THAT(counted(), ElementsAre());
  EXPECT_THAT(left_out(), ElementsAre(omitted_as(OmissionReason::kDeleted),
                                      omitted_as(OmissionReason::kDeleted)));
  ASSERT_TRUE(commit({EraseHistory{kPlayer}}));
  EXPECT_THAT(wait(store().erased_runs(board, kNoId, 9)), ElementsAre(1, 2));
  EXPECT_THAT(wait(store().snapshot()).players, ElementsAre(Field(&Restriction::deleted, true)));
  EXPECT_FALSE(commit({move(1)}));
}

TEST_P(StoreContract, TheFeedDoesNotRepeatAPlayersScoresForOtherNewsOfThem) {
  const BoardId board = BoardId::at(kTime, BoardKind::kWeekly, kKey.game);
  ASSERT_TRUE(commit({AddDevice{{9, kPlayer, "hash", kTime}}, SaveRun{{1, kKey}},
                      SaveScore{{board, kPlayer, 1, 10, kTime}}}));
  const std::int64_t position = wait(store().snapshot()).position;
  ASSERT_TRUE(commit({RenamePlayer{kPlayer, "new"}, SignOut{kPlayer, 9, kTime}, SetBanned{kPlayer},
                      FlagRun{kPlayer, 1, "quick"}}));
  const Changes changes = wait(store().changes_after(position));
  EXPECT_EQ(std::tuple(changes.players.size(), changes.scores.size(), changes.rescored.size()),
            std::tuple(1, 0, 0));
}

TEST_P(StoreContract, ListsBoardsOfSomeGamesLatestFirst) {
  const auto day = [](int days, int game) {
    return BoardId::at(kTime + std::chrono::days(days), BoardKind::kDaily,
                       static_cast<GameNumber>(game));
  };
  for (const BoardId board : {day(0, 1), day(1, 1), day(1, 2), day(2, 3), day(3, 2)})
    ASSERT_TRUE(commit({SaveScore{{board, kPlayer, 1, 10, kTime}}}));
  EXPECT_THAT(
      wait(store().boards({GameNumber{1}, GameNumber{2}, GameNumber{9}}, day(3, 2).number(), 3)),
      ElementsAre(day(3, 2), day(1, 2), day(1, 1)));
  EXPECT_THAT(wait(store().boards({GameNumber{1}}, day(1, 1).number() - 1, 3)),
              ElementsAre(day(0, 1)));
}

TEST_P(StoreContract, OfRivalsForARacesNextEventExactlyOneCommits) {
  RaceRecord race{7, "CODE", 0, kTime, {1, 300}, std::string("\0", 1)};
  const std::int64_t position = wait(store().snapshot()).position;
  while (++race.last_event <= 10) {
    const auto held = test::all_at_once(
        4, [&](int) { return commit({SaveRace{race, {{7, race.last_event, "event"}}}}); });
    ASSERT_EQ(std::ranges::count(held, true), 1);
  }
  EXPECT_FALSE(commit({SaveRace{{8, "CODE", 1}, {{8, 1}}}}));
  const RaceRecord stored = wait(store().race_by_code("CODE")).value();
  EXPECT_EQ(std::tie(stored.id, stored.last_event, stored.due, stored.levels, stored.message),
            std::tuple(7, 10, kTime, race.levels, race.message));
  EXPECT_THAT(wait(store().race_events(7, 7, 2)),
              ElementsAre(Field(&RaceEventRecord::number, 8), Field(&RaceEventRecord::number, 9)));
  EXPECT_EQ(wait(store().changes_after(position)).race_events.size(), 10);
  EXPECT_THAT(wait(store().due_races(kTime, 0, 9)), ElementsAre(7));
  EXPECT_THAT(wait(store().due_races(kTime, 1, 9)), ElementsAre());
  EXPECT_THAT(wait(store().due_races(kTime - Time::duration(1), 0, 9)), ElementsAre());
  ASSERT_TRUE(commit({SaveRace{{7, std::nullopt, 10}}, SaveRace{{8, "CODE", 1}, {{8, 1}}}}));
  EXPECT_EQ(wait(store().race(7)).value().code, std::nullopt);
}

// A replica may have drawn it just before another retired it.
TEST_P(StoreContract, NothingTakesAReservedLevelWhileItIsRetired) {
  AddLevel reserved = level("two");
  reserved.level.entry.use = LevelUse::kReserved;
  ASSERT_TRUE(commit({reserved, SetRetired{2}}));
  EXPECT_FALSE(commit({TakeLevel{2, kTime}}));
  EXPECT_FALSE(commit({TakeLevelForDay{2, kKey.game, kTime}}));
  EXPECT_FALSE(commit({TakeLevelForPlaylist{2, kFirstPlaylist}}));
  EXPECT_TRUE(commit({SetRetired{2, false}, TakeLevelForPlaylist{2, kFirstPlaylist}}));
}

TEST_P(StoreContract, APlayerHasOneSeatAndAReservedLevelOneRace) {
  const Seat search{kPlayer, kNoId, kKey.game, 4, 1'500, kTime, kTime};
  AddLevel reserved = level("two");
  reserved.level.entry.use = LevelUse::kReserved;
  reserved.level.secret_until = Time::max();
  ASSERT_TRUE(commit({TakeSeat{search}, reserved}));
  EXPECT_FALSE(
      commit({FreeSeat{kPlayer, kNoId, kTime - Time::duration(1)}, TakeSeat{{kPlayer, 7}}}));
  ASSERT_TRUE(commit({FreeSeat{kPlayer, kNoId, kTime}, TakeSeat{search}}));
  EXPECT_THAT(wait(store().searches(kKey.game, {}, {}, 9)),
              ElementsAre(Field(&Seat::rating, 1'500)));
  EXPECT_THAT(wait(store().searches(kKey.game, kTime, {}, 9)), ElementsAre());
  EXPECT_THAT(wait(store().searches(kKey.game, {}, kTime, 9)), ElementsAre());
  ASSERT_TRUE(commit({RenewSearch{kPlayer, kTime + Time::duration(1)}}));
  EXPECT_EQ(wait(store().searches(kKey.game, {}, kTime, 9)).size(), 1);
  EXPECT_EQ(wait(store().levels({2})).at(0).secret_until, Time::max());
  ASSERT_TRUE(commit({MatchSeat{search, 7}, FreeSeat{kPlayer, kNoId}, TakeLevel{2, kTime},
                      RevealLevel{1, kTime}}));
  EXPECT_FALSE(commit({TakeLevel{2, kTime}}));
  EXPECT_EQ(wait(store().seat(kPlayer)).value().race, 7);
  EXPECT_THAT(wait(store().levels({1, 2})), ElementsAre(Field(&LevelRecord::secret_until, Time()),
                                                        Field(&LevelRecord::secret_until, kTime)));
  EXPECT_EQ(wait(store().snapshot()).levels.size(), 1);
}

TEST_P(StoreContract, ARatingIsKeptExactlyAndReplacesTheLastOnItsBoard) {
  const BoardId board = BoardId::at(kTime, BoardKind::kRating, kKey.game);
  EXPECT_EQ(wait(store().ratings(kKey.game, {5, kPlayer})).at(0).skill.rating, 1'500);
  for (const int races : {1, 2}) {
    ASSERT_TRUE(commit({SaveRating{{kPlayer, kKey.game, races, kTime, {1.0 / 3, 2, 0.1}}},
                        SaveScore{{board, kPlayer, races, 9 - races}},
                        AddPlays{{kKey.game, 3, 4'000'000'000, 1}}}));
  }
  EXPECT_FALSE(commit({SaveRating{{kPlayer, kKey.game, 2}}}));
  EXPECT_EQ(wait(store().ratings(kKey.game, {kPlayer})).at(0).skill.rating, 1.0 / 3);
  EXPECT_THAT(wait(store().board(board, 0, 9)).scores, ElementsAre(Field(&Score::points, 7)));
  EXPECT_THAT(wait(store().plays()), ElementsAre(Field(&PlayCount::tries, 8'000'000'000)));
}

TEST_P(StoreContract, ACommitIsNotJudgedByWhatAFailedNeighbourWrote) {
  for (Id id = 100; id < 120; ++id) {
    const auto held = test::all_at_once(6, [&](int i) {
      return i == 5 ? commit({AddPlayer{{id}}}) : commit({AddPlayer{{id}}, RenamePlayer{5}});
    });
    ASSERT_THAT(held, ElementsAre(false, false, false, false, false, true));
  }
}

TEST_P(StoreContract, WhatFollowsAFailedPreconditionCannotFailTheGroup) {
  const SaveScore score{{BoardId::at(kTime, BoardKind::kWeekly, kKey.game), kPlayer, 1, 10}};
  ASSERT_TRUE(commit({score, ErasePlayer{kPlayer}}));
  EXPECT_FALSE(commit({move(1), score, ErasePlayer{kPlayer}}));
}

TEST_P(StoreContract, AMovesNumberIsNeverGivenAgain) {
  for (int turn = 1; turn <= 20; ++turn) {
    const ProgressKey leaver{turn, kKey.game};
    ASSERT_TRUE(commit(
        {AddPlayer{{leaver.player}}, StartProgress{{.key = leaver, .level = 1}}, move(1, leaver)}));
    const std::int64_t given = wait(store().moves_in_flight()).last_committed;
    // In any order, and often in one group, with moves that fail among them.
    test::all_at_once(4, [&](int i) {
      return i == turn % 4 ? commit({ErasePlayer{leaver.player}, EraseHistory{leaver.player}})
                           : commit({move(turn)});
    });
    const std::vector<LoggedMove> moves = wait(store().move_log(given, given + 9, 9)).moves;
    ASSERT_EQ(moves.size(), 1);
    EXPECT_GT(moves[0].number, given);
  }
}

TEST_P(StoreContract, TheFeedCarriesOnFromTheSnapshot) {
  const Changes before = wait(store().snapshot());
  EXPECT_THAT(before.levels, ElementsAre(Field(&LevelEntry::difficulty, 7)));
  ASSERT_TRUE(commit({level("two"), SetRetired{1}}));
  const Changes after = wait(store().changes_after(before.position));
  EXPECT_THAT(after.levels,
              ElementsAre(Field(&LevelEntry::number, 2), Field(&LevelEntry::retired, true)));
  EXPECT_TRUE(wait(store().changes_after(after.position)).levels.empty());
}

}  // namespace
}  // namespace stonecutter::service
