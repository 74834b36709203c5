// What every back end of the Store must do.
#include <functional>
#include <limits>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "net/event_loops.h"
#include "store/postgres/postgres_store.h"
#include "store/sqlite/sqlite_store.h"
#include "support/postgres.h"
#include "support/temp_folder.h"
#include "support/threads.h"

namespace stonecutter::service {
namespace {

using testing::ElementsAre;
using testing::Field;

constexpr Time kTime{std::chrono::milliseconds(1'800'000'000'123)};
constexpr Id kPlayer = std::numeric_limits<Id>::max();
constexpr ProgressKey kKey{kPlayer, GameNumber{2}};

using Opener = std::function<std::unique_ptr<Store>()>;

struct Backend {
  const char* name;
  // Makes an empty place for data, and returns what opens it.
  std::function<Opener()> prepare;
};

Opener on_sqlite() {
  return [folder = std::make_shared<test::TempFolder>()] {
    return store::open_sqlite_store(*folder / "data");
  };
}

Opener on_postgres() {
  return [server = std::make_shared<test::Postgres>()] {
    return store::open_postgres_store(server->url());
  };
}

std::ostream& operator<<(std::ostream& out, const Backend& backend) { return out << backend.name; }

class StoreContract : public testing::TestWithParam<Backend> {
 protected:
  StoreContract() {
    reopen();
    EXPECT_TRUE(commit({AddPlayer{{kPlayer, "'); DROP TABLE players; --", kTime}}, level("one"),
                        StartProgress{{.key = kKey, .level = 1, .recent = {1}}}}));
  }

  void reopen() {
    store_.reset();
    store_ = open_();
  }

  Store& store() { return *store_; }

  template <typename T>
  T wait(Task<T> task) {
    T result;
    net::run_and_wait(loops_.next(), keep(std::move(task), result));
    return result;
  }

  bool commit(std::vector<Write> writes) { return wait(store_->commit(std::move(writes))); }

  static AddLevel level(const std::string& id) {
    return {{{0, GameNumber{2}, 7}, id, std::string("\0\xff", 2)}};
  }

  static RecordMove move(int turn, ProgressKey key = kKey) {
    return {{turn, kNoId, 1, 5, "move " + std::to_string(turn), "", kTime},
            {.key = key, .turn = turn + 1, .level = 1}};
  }

 private:
  template <typename T>
  static Task<> keep(Task<T> task, T& result) {
    result = co_await std::move(task);
  }

  Opener open_ = GetParam().prepare();
  // The store's threads wake the loops, so they go first, as in the server.
  net::EventLoops loops_{2};
  std::unique_ptr<Store> store_;
};

INSTANTIATE_TEST_SUITE_P(On, StoreContract,
                         testing::Values(Backend{"sqlite", on_sqlite},
                                         Backend{"postgres", on_postgres}),
                         testing::PrintToStringParamName());

TEST_P(StoreContract, KeepsEveryFieldAcrossAReopening) {
  const ProgressRecord progress{kKey,
                                2,
                                {rules::Phase::kOver, 0, 1, 6, 7, 900},
                                {42, "chain", kTime, kTime + std::chrono::hours(1), 3, 4, 5, true},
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
                                   SetRunStatus{5},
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

TEST_P(StoreContract, AScoreCountsUnlessItsRunOrItsPlayerIsSetAside) {
  const BoardId board = BoardId::at(kTime, BoardKind::kWeekly, kKey.game);
  const auto counted = [&] { return wait(store().board(board)).scores; };
  const auto omitted_as = [](OmissionReason reason) { return Field(&Omission::reason, reason); };
  ASSERT_TRUE(commit(
      {SaveRun{{1, kKey}}, SaveRun{{2, kKey}}, SaveScore{{board, kPlayer, 1, 10, kTime}},
       SaveScore{{board, kPlayer, 2, 20, kTime}}, SaveScore{{board, kPlayer, 1, 30, kTime}}}));
  ASSERT_THAT(counted(), ElementsAre(Field(&Score::points, 30), Field(&Score::points, 20)));
  EXPECT_GT(counted()[0].order, counted()[1].order);

  const std::int64_t position = wait(store().board(board)).position;
  ASSERT_TRUE(commit({FlagRun{1, "first", true}, FlagRun{1, "second", false}}));
  EXPECT_THAT(wait(store().changes_after(position)).scores, ElementsAre(Field(&Score::run, 2)));
  EXPECT_THAT(wait(store().flagged_runs(position + 9, 9)),
              ElementsAre(Field(&RunRecord::flag, "first")));
  ASSERT_TRUE(commit({SetBanned{kPlayer}}));
  EXPECT_THAT(wait(store().board(board)).omissions,
              ElementsAre(omitted_as(OmissionReason::kHeld), omitted_as(OmissionReason::kBanned)));
  ASSERT_TRUE(commit({ErasePlayer{kPlayer}}));
  EXPECT_THAT(
      wait(store().board(board)).omissions,
      testing::AllOf(testing::SizeIs(2), testing::Each(omitted_as(OmissionReason::kDeleted))));
  EXPECT_THAT(wait(store().snapshot()).players, ElementsAre(Field(&Restriction::deleted, true)));
  EXPECT_FALSE(commit({move(1)}));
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
  EXPECT_THAT(wait(store().due_races(kTime, 9)), ElementsAre(7));
  EXPECT_THAT(wait(store().due_races(kTime - Time::duration(1), 9)), ElementsAre());
  ASSERT_TRUE(commit({SaveRace{{7, std::nullopt, 10}}, SaveRace{{8, "CODE", 1}, {{8, 1}}}}));
  EXPECT_EQ(wait(store().race(7)).value().code, std::nullopt);
}

TEST_P(StoreContract, APlayerHasOneSeatAndAReservedLevelOneRace) {
  const Seat search{kPlayer, kNoId, kKey.game, 4, 1'500, kTime};
  AddLevel reserved = level("two");
  reserved.level.entry.use = LevelUse::kReserved;
  reserved.level.secret_until = Time::max();
  ASSERT_TRUE(commit({TakeSeat{search}, reserved}));
  EXPECT_FALSE(
      commit({FreeSeat{kPlayer, kNoId, kTime - Time::duration(1)}, TakeSeat{{kPlayer, 7}}}));
  ASSERT_TRUE(commit({FreeSeat{kPlayer, kNoId, kTime}, TakeSeat{search}}));
  EXPECT_THAT(wait(store().searches(kKey.game, {}, 9)), ElementsAre(Field(&Seat::rating, 1'500)));
  EXPECT_THAT(wait(store().searches(kKey.game, kTime, 9)), ElementsAre());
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
  EXPECT_THAT(wait(store().board(board)).scores, ElementsAre(Field(&Score::points, 7)));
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
