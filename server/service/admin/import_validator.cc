#include "service/admin/import_validator.h"

#include <map>

#include "evidence/level_id.h"
#include "levels/parallel.h"
#include "service/api/fields.h"
#include "service/catalogue/level_messages.h"
#include "service/limits.h"

namespace stonecutter::service {
namespace {

using Levels = google::protobuf::RepeatedPtrField<v1::Level>;

struct ParsedLevels {
  std::vector<GivenLevel> levels;
  std::vector<std::string> ids;
};

// The operator is told which level the program failed on, and how.
auto naming_failures(std::size_t index, const auto& work) {
  try {
    return work();
  } catch (const rules::GameFailure& failure) {
    if (!failure.is_caused_by_the_question()) throw;
    throw Refusal(Reason::kGameFailed,
                  rules::Fault{rules::element("levels", index), failure.what()});
  }
}

ParsedLevels parse_levels(const Levels& given, const Games& games) {
  if (given.empty() || given.size() > kMostLevelsImported) {
    throw Refusal(Reason::kInvalidField,
                  rules::Fault{"levels", "must hold 1 to " + std::to_string(kMostLevelsImported) +
                                             " levels, not " + std::to_string(given.size())});
  }
  ParsedLevels batch;
  for (const v1::Level& level : given) {
    const std::size_t index = batch.ids.size();
    batch.levels.push_back(
        require_valid(naming_failures(index, [&] { return read_level(level, games.parts()); }),
                      rules::element("levels", index)));
    batch.ids.push_back(evidence::level_id(batch.levels.back().draft.puzzle));
  }
  return batch;
}

}  // namespace

ImportValidator::ImportValidator(LevelStore& store, const Games& games)
    : store_(&store),
      games_(&games),
      worker_(1, kMostImportsWaiting, WorkerPool::Priority::kLowest),
      proved_(kMostLevelsImported) {}

Task<std::vector<ValidatedLevel>> ImportValidator::validate(const Levels& levels) {
  const ParsedLevels batch = co_await worker_.run([&] { return parse_levels(levels, *games_); });
  std::map<std::string, ValidatedLevel> known;
  for (const LevelRecord& record : co_await store_->levels_by_id(batch.ids)) {
    known[record.id] = {
        stored_message<v1::Level>(record.message),
        record.entry.retired ? v1::IMPORT_STATUS_RETIRED : v1::IMPORT_STATUS_DUPLICATE};
  }
  std::vector<std::size_t> unknown;
  for (std::size_t i = 0; i < batch.ids.size(); ++i) {
    if (known.try_emplace(batch.ids[i]).second) unknown.push_back(i);
  }

  const auto prove = [&](std::size_t job) {
    if (stopping_) throw shutting_down();
    const std::size_t i = unknown[job];
    const std::string key = evidence::sha256(levels[static_cast<int>(i)].SerializeAsString());
    const auto entry = known.find(batch.ids[i]);
    invariant(entry != known.end(), "every level given has an entry");
    v1::Level& result = entry->second.level;
    if (const auto cached = proved_.get(key)) {
      result = stored_message<v1::Level>(*cached);
      return;
    }
    const auto& [game, draft] = batch.levels[i];
    const auto proved = naming_failures(i, [&] { return levels::prove(*game.tools, draft); });
    if (!proved)
      throw Refusal(Reason::kUnfitLevel, rules::Fault{rules::element("levels", i), proved.error()});
    result = to_message(game, *proved);
    proved_.put(key, result.SerializeAsString());
  };
  co_return co_await worker_.run([&] {
    levels::parallel_for(unknown.size(), 0, prove);
    std::vector<ValidatedLevel> results;
    for (const std::string& id : batch.ids) {
      ValidatedLevel& own = known[id];
      results.push_back(own);
      if (own.status == v1::IMPORT_STATUS_ADDED) own.status = v1::IMPORT_STATUS_DUPLICATE;
    }
    return results;
  });
}

}  // namespace stonecutter::service
