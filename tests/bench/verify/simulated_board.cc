#include "bench/verify/simulated_board.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "games/shapes/rules/game.h"
#include "levels/parallel.h"
#include "service/boards/export_writer.h"
#include "service/boards/messages.h"
#include "service/catalogue/level_messages.h"
#include "service/play/messages.h"

namespace stonecutter::bench {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kEasyLevels = 1'000;  // Below difficulty 150.
constexpr std::size_t kOtherLevels = 3'400;
constexpr std::size_t kMissesPerLevel = 3;
constexpr int kMostGuesses = 20;
constexpr evidence::Time kOpening = evidence::Day(std::chrono::December / 25 / 2026);

// A simulated player's first idea for a shot. Ideas for cuts take too long, so those are the
// winning ones, slipped.
rules::Try another_try(const levels::LevelTools& tools, const rules::Puzzle& puzzle, rules::Try win,
                       levels::Random& random) {
  if (!win.holds<shapes::Cuts>()) {
    const auto view = tools.player_view(puzzle);
    return view->play(view->guess(random), [&] { return random.normal(); });
  }
  const auto slip = [&] { return std::llround(5'000 * random.normal()); };
  for (auto& [a, b] : win.as<shapes::Cuts>().lines) {
    a = a + rules::Vec{slip(), slip()};
    b = b + rules::Vec{slip(), slip()};
  }
  return win;
}

}  // namespace

SimulatedBoard::SimulatedBoard(const service::GameParts& game, std::size_t least_moves)
    : game_(game), stock_(kEasyLevels + kOtherLevels) {
  std::vector<service::LevelEntry> entries(stock_.size());
  levels::parallel_for(stock_.size(), 0, [&](std::size_t i) {
    const auto difficulty = static_cast<int>(i < kEasyLevels ? i % 150 : 150 + (i % 850));
    stock_[i] = make_level(difficulty, levels::Random(1).fork(i));
    entries[i] = {static_cast<service::LevelNumber>(i), board_.game, difficulty};
  });
  service::LevelIndex index;
  index.apply(entries);
  levels::Random random(2);
  for (std::size_t moves = 0; moves < least_moves;)
    moves += runs_.emplace_back(play(index, random)).plays.size();
  std::ranges::sort(runs_, {}, [](const Run& run) { return service::Standing(run.score).key; });
}

// The generator's draft, with the win that it was built round. Rating thousands would take minutes,
// so it has the difficulty that was asked for.
SimulatedBoard::Stocked SimulatedBoard::make_level(int difficulty, levels::Random random) const {
  while (true) {
    auto draft = game_.tools->draft(difficulty, random);
    const auto win = draft ? levels::winning_hint(*draft) : std::nullopt;
    if (!draft || !win) continue;
    const rules::Puzzle& puzzle = draft->puzzle;
    const v1::Level shown = service::without_solution(
        service::to_message(game_, {puzzle, *win, {.difficulty = difficulty}}));
    Stocked stocked{{{shown.id(), difficulty, puzzle}, *win, shown.SerializeAsString()}};
    for (int i = 0; i < kMostGuesses; ++i) {
      rules::Try guess = another_try(*game_.tools, puzzle, *win, random);
      if (rules::check(puzzle, guess) || rules::judge(puzzle, guess, true).won) continue;
      stocked.misses.push_back(std::move(guess));
      if (stocked.misses.size() == kMissesPerLevel) return stocked;
    }
  }
}

SimulatedBoard::Run SimulatedBoard::play(const service::LevelIndex& index,
                                         levels::Random& random) const {
  const rules::Mode mode = board_.mode();
  const auto new_id = [&] { return static_cast<evidence::Id>(random.bits() >> 1); };
  Run run{{board_, new_id(), new_id()}};
  rules::RunState state;
  run.chain =
      evidence::start_chain({run.score.player, run.score.run, &game_.rules(), mode, state.tries});
  evidence::Time time = kOpening + evidence::Time::duration(random.below(86'400'000));
  std::vector<service::LevelNumber> recent;
  bool deals = true;
  for (int turn = 1; state.phase != rules::Phase::kOver; ++turn) {
    if (deals) {
      const rules::Window window = rules::window_after(state.levels_beaten);
      service::note_dealt(index.deal(window, recent, random).level.value(), recent);
    }
    const auto& [level, misses] = stock_[static_cast<std::size_t>(recent.back())];
    const rules::Try& attempt =
        turn == 1 || random.chance(1.0 / 3) ? level.solution : misses[random.below(misses.size())];
    const rules::PlayedTurn played =
        rules::play_turn({rules::format_of(mode), state, level.dealt.puzzle, level.dealt.difficulty,
                          attempt, level.solution});
    if (played.illegal) throw std::runtime_error(played.illegal->fault.describe());
    const v1::Outcome outcome = service::to_message(game_, attempt, played);
    time += 3s + evidence::Time::duration(random.below(10'000));
    run.plays.push_back({&level, attempt});
    run.records.push_back({turn, run.score.run, recent.back(), state.tries,
                           game_.codec->to_message(attempt).SerializeAsString(),
                           outcome.SerializeAsString(), time, level.dealt.id});
    run.chain = evidence::extend_chain(run.chain, level.dealt, turn, time, attempt);
    if (outcome.won()) run.score.reached = time;
    state = played.step.next;
    deals = played.step.deals_level;
  }
  run.score.points = state.score;
  run.wins = state.levels_beaten;
  return run;
}

void SimulatedBoard::write(std::ostream& file, const evidence::SigningKey& key,
                           std::size_t stride) const {
  service::ExportWriter writer;
  file << writer.header({game_.export_reader, evidence::Board::of(board_, game_.name())},
                        "stonecutter", kOpening + 48h);
  for (std::size_t place = 0; place * stride < runs_.size(); ++place) {
    const Run& run = runs_[place * stride];
    v1::ExportEntry entry;
    *entry.mutable_entry() = service::to_message(service::Standing(run.score), place,
                                                 fmt::format("Simulated {}", place));
    entry.set_start_tries(run.records.front().tries);
    std::set<service::LevelNumber> added;
    for (const service::MoveRecord& record : run.records) {
      *entry.add_moves() = service::to_message(record);
      if (added.insert(record.level).second)
        entry.add_levels()->ParseFromString(
            stock_[static_cast<std::size_t>(record.level)].level.public_message);
    }
    entry.set_chain(evidence::to_hex(run.chain));
    file << writer.entry(std::move(entry));
  }
  while (const auto line = writer.more_player_ids()) file << *line;
  file << writer.signature(key);
}

}  // namespace stonecutter::bench
