#include <algorithm>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "levels/random.h"
#include "service/limits.h"
#include "store/contract.h"

namespace stonecutter::service {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

// Three players' histories, made at random and kept here too.
class Histories {
 public:
  struct Run {
    RunRecord record;
    std::vector<int> turns;
    Score score;
  };

  struct History {
    ProgressKey key;
    int turn = 1;
    std::map<int, Time> warm_ups;
    std::vector<Run> runs;
  };

  static constexpr BoardId kBoard{{{}, BoardKind::kAllTime}, kKey.game};

  std::vector<Write> sign_up() {
    std::vector<Write> writes;
    for (const Id player : {11, 12, 13}) {
      const ProgressKey key = all.emplace_back(History{{player, kKey.game}}).key;
      writes.insert(writes.end(), {AddPlayer{{player}}, StartProgress{{.key = key, .level = 1}}});
    }
    return writes;
  }

  // The players take turns, so their moves lie among one another's.
  std::vector<Write> play(int moves) {
    std::vector<Write> writes;
    for (int i = 0; i < moves; ++i) play_one(all[random_.below(all.size())], writes);
    return writes;
  }

  std::vector<History> all;
  Time now = kTime;

 private:
  void play_one(History& own, std::vector<Write>& writes) {
    now += 1s;
    const int turn = own.turn++;
    const ProgressRecord next{.key = own.key, .turn = own.turn, .level = 1};
    const bool between_runs = own.runs.empty() || own.runs.back().record.ended;
    if (between_runs && random_.chance(0.3)) {
      writes.emplace_back(AdvanceProgress{next});
      return;
    }
    if (between_runs && random_.chance(0.5)) {
      own.warm_ups[turn] = now;
      writes.emplace_back(RecordMove{{turn, kNoId, 1, 5, "", "", now}, next});
      return;
    }
    if (between_runs) own.runs.push_back({{.id = ++last_run_, .key = own.key, .first_turn = turn}});
    Run& run = own.runs.back();
    run.turns.push_back(turn);
    run.record.score += 1 + static_cast<int>(random_.below(3));
    run.record.last_turn = turn;
    run.record.last_move = now;
    if (random_.chance(0.1)) run.record.ended = now;
    run.score = {kBoard, own.key.player, run.record.id, run.record.score, now};
    writes.insert(writes.end(), {RecordMove{{turn, run.record.id, 1, 5, "", "", now}, next},
                                 SaveScore{run.score}, SaveRun{run.record}});
  }

  levels::Random random_{7};
  Id last_run_ = 0;
};

// Of those that count.
const Histories::Run* best_of(const Histories::History& own, bool ended_only) {
  const Histories::Run* best = nullptr;
  for (const Histories::Run& run : own.runs) {
    if (run.record.status != RunStatus::kCounted || run.record.moves_removed ||
        (ended_only && !run.record.ended))
      continue;
    if (best == nullptr || run.score.points > best->score.points) best = &run;
  }
  return best;
}

// As the store should, and returns the turns that are left, latest first.
std::vector<int> remove_from(Histories::History& own, Time before) {
  std::erase_if(own.warm_ups, [&](const auto& move) { return move.second < before; });
  std::set<int, std::greater<>> left;
  for (const auto& [turn, time] : own.warm_ups) left.insert(turn);
  const Histories::Run* best = best_of(own, true);
  for (Histories::Run& run : own.runs) {
    RunRecord& record = run.record;
    record.moves_removed |= &run != best && record.ended && record.last_move < before &&
                            record.status == RunStatus::kCounted && record.flag.empty();
    if (!record.moves_removed) left.insert(run.turns.begin(), run.turns.end());
  }
  return {left.begin(), left.end()};
}

class Removal : public StoreContract {
 protected:
  void remove_moves_before(Time before) {
    for (OldMoves old{.through = 0};
         (old = wait(store().old_moves(old.through, before, 50))).through > old.after;)
      ASSERT_TRUE(commit({RemoveMoves{old}}));
  }

  std::vector<int> turns_of(ProgressKey key, TurnRange range) {
    std::vector<int> turns;
    for (const MoveRecord& past : wait(store().moves(key, range))) turns.push_back(past.turn);
    return turns;
  }

  void expect_turns(ProgressKey key, const std::vector<int>& left) {
    ASSERT_EQ(turns_of(key, {1, 9'999, 9'999}), left);
    for (int latest = 1; !left.empty() && latest < left.front() + 20; latest += 17) {
      const auto from = std::ranges::lower_bound(left, latest, std::greater<>());
      ASSERT_EQ(turns_of(key, {1, latest, 5}),
                std::vector(from, from + std::min<std::ptrdiff_t>(5, left.end() - from)))
          << latest;
    }
  }

  Histories histories;
};

INSTANTIATE_TEST_SUITE_P(On, Removal,
                         testing::Values(Backend{"sqlite", on_sqlite},
                                         Backend{"postgres", on_postgres}),
                         testing::PrintToStringParamName());

TEST_P(Removal, TakesOnlyTheOldMovesThatNothingNeeds) {
  ASSERT_TRUE(commit(histories.sign_up()));
  for (int round = 0; round < 4; ++round) {
    ASSERT_TRUE(commit(histories.play(400)));
    Histories::History& moderated = histories.all[0];
    auto& voided = *std::ranges::find(moderated.runs, best_of(moderated, true)->record.id,
                                      [](const auto& run) { return run.record.id; });
    RunRecord& flagged = histories.all[1].runs.back().record;
    voided.record.status = RunStatus::kVoided;
    flagged.flag = "quick";
    ASSERT_TRUE(commit({SetRunStatus{moderated.key.player, voided.record.id, RunStatus::kVoided},
                        FlagRun{flagged.key.player, flagged.id, flagged.flag}}));

    const Time before = histories.now - (round == 2 ? -1s : 100s);
    remove_moves_before(before);
    for (Histories::History& own : histories.all) {
      expect_turns(own.key, remove_from(own, before));
      EXPECT_EQ(wait(store().best_score(Histories::kBoard, own.key.player)).value().run,
                best_of(own, false)->record.id);
      for (const Histories::Run& run : own.runs)
        ASSERT_EQ(wait(store().run(run.record.id)).value().moves_removed, run.record.moves_removed);
    }
  }
}

TEST_P(Removal, SparesARunThatHasBecomeAnEntrySinceItWasChosen) {
  const auto ended_run = [](Id id, int points) -> std::vector<Write> {
    RecordMove record = move(static_cast<int>(id));
    record.move.run = id;
    return {record, SaveScore{{Histories::kBoard, kPlayer, id, points, kTime}},
            SaveRun{{.id = id, .key = kKey, .score = points, .ended = kTime}}};
  };
  ASSERT_TRUE(commit(ended_run(1, 10)) && commit(ended_run(2, 20)));
  const OldMoves old = wait(store().old_moves(0, kTime + 1s, 9));
  ASSERT_THAT(old.spare_runs, ElementsAre(testing::Field(&OldMoves::Run::id, 1)));
  ASSERT_TRUE(commit({SetRunStatus{kPlayer, 2, RunStatus::kVoided}, RemoveMoves{old}}));
  EXPECT_THAT(turns_of(kKey, {1, 9, 9}), ElementsAre(2, 1));
  EXPECT_EQ(wait(store().best_score(Histories::kBoard, kPlayer)).value().run, 1);
}

TEST_P(Removal, HidesAPlayerAtOnceAndErasesThemInSlicesAcrossRestarts) {
  ASSERT_TRUE(commit(histories.sign_up()) && commit(histories.play(6'000)));
  const Time before = histories.now - 4'000s;
  remove_moves_before(before);
  const Histories::History& gone = histories.all[1];
  const Id player = gone.key.player;
  const Id run = gone.runs.back().record.id;
  ASSERT_TRUE(
      commit({FlagRun{player, run, "quick"},
              AddAudit{{kTime, "RenamePlayer", player, run, "their name"}}, ErasePlayer{player}}));
  EXPECT_FALSE(wait(store().run(run)) || wait(store().progress(gone.key)) ||
               wait(store().best_score(Histories::kBoard, player)));
  EXPECT_THAT(wait(store().flagged_runs(1'000'000, 9)), IsEmpty());
  const AuditRecord logged = wait(store().audit(kNoId, 9, 9)).at(0);
  EXPECT_EQ(std::tie(logged.action, logged.player, logged.detail),
            std::tuple("RenamePlayer", kNoId, ""));

  int slices = 0;
  for (; !wait(store().players_being_erased(kNoId, 9)).empty(); ++slices) {
    ASSERT_TRUE(commit({EraseHistory{player}}));
    reopen();
  }
  EXPECT_GT(slices, 3);
  EXPECT_THAT(wait(store().audit(player, 9, 9)), IsEmpty());
  EXPECT_EQ(wait(store().erased_runs(Histories::kBoard, kNoId, 9'999)).size(), gone.runs.size());
  std::size_t others_moves = 0;
  for (const std::size_t other : {0U, 2U}) {
    const std::vector<int> left = remove_from(histories.all[other], before);
    expect_turns(histories.all[other].key, left);
    others_moves += left.size();
  }
  // No move of theirs is left where no link leads: the table ends with the others' last.
  const auto ends_after = [&](std::size_t count) {
    const OldMoves first = wait(store().old_moves(0, {}, static_cast<int>(count)));
    return wait(store().old_moves(first.through, {}, 1)).through == first.through;
  };
  EXPECT_TRUE(ends_after(others_moves));
  EXPECT_FALSE(ends_after(others_moves - 1));
}

TEST_P(Removal, OfTheFeedGivesWhoeverIsBehindASnapshot) {
  const std::int64_t behind = wait(store().snapshot()).position;
  ASSERT_TRUE(commit({level("two"), level("three")}));
  const std::int64_t abreast = wait(store().snapshot()).position;
  ASSERT_TRUE(commit({level("four")}));
  EXPECT_TRUE(commit({TrimFeed{abreast}}));
  EXPECT_FALSE(commit({TrimFeed{abreast}}));
  const Changes reloaded = wait(store().changes_after(behind));
  EXPECT_EQ(std::tuple(reloaded.is_snapshot, reloaded.levels.size()), std::tuple(true, 4));
  const Changes followed = wait(store().changes_after(abreast));
  EXPECT_EQ(std::tuple(followed.is_snapshot, followed.levels.size()), std::tuple(false, 1));
  // The last change stays, so that no position is given twice.
  commit({TrimFeed{followed.position + 9}});
  EXPECT_EQ(wait(store().snapshot()).position, followed.position);
}

TEST_P(Removal, OfARaceGoesASliceOfEventsAtATime) {
  SaveRace save{{.id = 7, .last_event = kRowsWrittenInSlice + 1}};
  for (int number = 1; number <= save.race.last_event; ++number) save.events.push_back({7, number});
  ASSERT_TRUE(commit({save, EraseRace{7}}));
  EXPECT_TRUE(wait(store().race(7)));
  ASSERT_TRUE(commit({EraseRace{7}}));
  EXPECT_FALSE(wait(store().race(7)));
  EXPECT_THAT(wait(store().race_events(7, 0, 9)), IsEmpty());
}

}  // namespace

}  // namespace stonecutter::service
