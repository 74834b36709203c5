#include "bench/load/crib.h"

#include <filesystem>
#include <fstream>

#include "evidence/level_id.h"
#include "games/birds/rules/game.h"
#include "games/shapes/rules/game.h"
#include "levels/generate.h"
#include "service/catalogue/catalogue.h"
#include "service/catalogue/level_messages.h"
#include "store/sqlite/schema.h"
#include "support/messages.h"
#include "support/process.h"
#include "wire/codec/json.h"
#include "wire/game_names.h"

namespace stonecutter::bench {
namespace {

constexpr std::size_t kOriginals = 60;

// They are kept beside the programs from one run to the next.
std::vector<v1::Level> originals_of(const service::GameParts& game) {
  const std::string file = test::built("bench_" + game.name() + ".jsonl");
  if (test::lines_of(test::contents_of(file)).size() != kOriginals) {
    const auto made = levels::generate({game.tools, kOriginals}).value();
    std::ofstream out(file);
    for (const auto& level : made) out << wire::to_json(service::to_message(game, level)) << '\n';
  }
  std::vector<v1::Level> originals;
  for (const std::string& line : test::lines_of(test::contents_of(file)))
    originals.push_back(test::parse<v1::Level>(line));
  return originals;
}

// Moves a bird or a corner by less than a tenth of a pixel, or puts walls on a grid.
void vary(v1::Level& level, levels::Random& random) {
  const auto nudged = [&](int value) { return value + static_cast<int>(random.below(41)) - 20; };
  if (level.has_custom()) {
    for (char& cell : *level.mutable_custom()->mutable_text()) {
      if (cell == 'o' && random.chance(0.2)) cell = 'x';
    }
  } else if (level.has_birds()) {
    for (v1::Bird& bird : *level.mutable_birds()->mutable_birds()) bird.set_y(nudged(bird.y()));
  } else {
    v1::Point& corner = *level.mutable_shapes()->mutable_start(0);
    corner.set_x(nudged(corner.x()));
    corner.set_y(nudged(corner.y()));
  }
}

// Spoils a win, a little more at each call.
void spoil(rules::Try& attempt) {
  if (attempt.holds<std::string>()) {
    attempt.as<std::string>().resize(attempt.as<std::string>().rfind('A'));
    return;
  }
  if (attempt.holds<birds::Shot>()) {
    rules::Vec& velocity = attempt.as<birds::Shot>().velocity;
    velocity = {velocity.x * 97 / 100, velocity.y * 97 / 100};
    return;
  }
  auto& [a, b] = attempt.as<shapes::Cuts>().lines.front();
  a = {a.x + 1'000, a.y + 700};
  b = {b.x + 1'000, b.y + 300};
}

std::optional<rules::Try> near_miss(const rules::Puzzle& puzzle, rules::Try attempt) {
  for (int step = 0; step < 50 && !rules::check(puzzle, attempt); ++step, spoil(attempt)) {
    if (!rules::judge(puzzle, attempt, true).won) return attempt;
  }
  return std::nullopt;
}

}  // namespace

ReadyMove::ReadyMove(const v1::Move& move) : message(move), json(wire::to_json(move)) {
  v1::SubmitMoveRequest request;
  *request.mutable_move() = move;
  binary = request.SerializeAsString();
}

Crib::Crib(const std::vector<service::GameParts>& games, std::size_t levels_per_game) {
  levels::Random random(1);
  for (const service::GameParts& game : games) {
    game_names_.push_back(game.name());
    const std::vector<v1::Level> originals = originals_of(game);
    for (const std::size_t end = levels_.size() + levels_per_game; levels_.size() < end;) {
      v1::Level level = originals[random.below(originals.size())];
      vary(level, random);
      const auto puzzle = game.codec->puzzle_from(level);
      const rules::Try win = game.codec->try_from(level.solution()).value();
      if (!puzzle || !rules::judge(*puzzle, win, false).won) continue;
      const auto miss = near_miss(*puzzle, win);
      if (!miss) continue;
      level.clear_puzzle();
      level.MergeFrom(game.codec->to_message(*puzzle));
      level.set_id(evidence::level_id(*puzzle));
      const Answers answers{ReadyMove(level.solution()), ReadyMove(game.codec->to_message(*miss))};
      if (answers_.emplace(level.id(), answers).second) levels_.push_back(std::move(level));
    }
  }
}

service::Task<> Crib::stock(service::Store& store) const {
  std::vector<service::Write> writes;
  for (int count = 0; const std::string& name : game_names_) {
    const auto number = static_cast<service::GameNumber>(++count);
    writes.emplace_back(service::AddGame{{number, name}});
    for (const v1::Level& level : levels_) {
      if (wire::game_name_of(level) == name)
        writes.emplace_back(
            service::AddLevel{record_of(number, level, service::LevelUse::kCatalogue)});
    }
  }
  if (!co_await store.commit(std::move(writes))) throw std::runtime_error("a level was refused");
}

void Crib::stock_schema_1(const std::string& folder) const {
  std::filesystem::create_directories(folder);
  store::SqliteConnection database = store::open_database(
      std::filesystem::path(folder) / store::kDatabaseFile, store::sqlite_migrations().first(1));
  database.transaction("BEGIN", [&] {
    for (const v1::Level& level : levels_) {
      database.run("INSERT INTO levels VALUES (NULL, ?1, ?2, ?3, 0, 1, 0, 0, ?4)", level.id(),
                   wire::game_value(wire::game_name_of(level)), level.difficulty(),
                   store::Blob{level.SerializeAsString()});
    }
    return true;
  });
}

const Crib::Answers* Crib::answers_to(const std::string& level_id) const {
  const auto found = answers_.find(level_id);
  return found != answers_.end() ? &found->second : nullptr;
}

}  // namespace stonecutter::bench
