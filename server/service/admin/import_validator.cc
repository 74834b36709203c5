#include "service/admin/import_validator.h"

#include <algorithm>
#include <map>
#include <span>

#include "evidence/level_id.h"
#include "levels/parallel.h"
#include "service/api/bulk_work.h"
#include "service/api/fields.h"
#include "service/catalogue/level_messages.h"
#include "service/limits.h"
#include "service/support/interruption.h"
#include "service/support/permit.h"
#include "service/support/slices.h"

namespace stonecutter::service {
namespace {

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

}  // namespace

ImportValidator::ImportValidator(const HandlerContext& context, LevelStore& store)
    : context_(context), store_(&store), provers_(context.games), proved_(kMostLevelsImported) {}

Task<std::vector<ValidatedLevel>> ImportValidator::validate(const Caller& caller,
                                                            const Levels& levels) {
  if (levels.empty() || levels.size() > kMostLevelsImported) {
    throw Refusal(Reason::kInvalidField,
                  rules::Fault{"levels", "must hold 1 to " + std::to_string(kMostLevelsImported) +
                                             " levels, not " + std::to_string(levels.size())});
  }
  Prover& prover = prover_for(levels);
  const Permit permit(prover.free_permits);
  const auto given = [&](std::size_t i) -> const v1::Level& { return levels[static_cast<int>(i)]; };

  std::vector<GivenLevel> parsed;
  std::vector<std::string> ids;
  co_await in_slices(
      caller, prover, static_cast<std::size_t>(levels.size()), 1, [&](std::size_t i) {
        parsed.push_back(require_valid(
            naming_failures(i, [&] { return read_level(given(i), context_.games.parts()); }),
            rules::element("levels", i)));
        ids.push_back(evidence::level_id(parsed.back().draft.puzzle));
      });

  Known known = co_await stored_among(caller, ids);
  std::vector<std::pair<std::size_t, v1::Level*>> unknown;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (const auto [place, is_new] = known.try_emplace(ids[i]); is_new)
      unknown.emplace_back(i, &place->second.level);
  }
  co_await in_slices(caller, prover, unknown.size(), 0, [&](std::size_t job) {
    const auto [i, result] = unknown[job];
    *result = proved(given(i), parsed[i], i);
  });

  std::vector<ValidatedLevel> results;
  co_await in_slices(caller, prover, ids.size(), 1, [&](std::size_t i) {
    ValidatedLevel& own = known[ids[i]];
    results.push_back(own);
    if (own.status == v1::IMPORT_STATUS_ADDED) own.status = v1::IMPORT_STATUS_DUPLICATE;
  });
  co_return results;
}

auto ImportValidator::prover_for(const Levels& levels) -> Prover& {
  for (const v1::Level& level : levels) {
    const HostedGame* game =
        context_.games.find(context_.games.number_of(wire::game_name_of(level)));
    if (game != nullptr && game->has_program()) return provers_.of(*game);
  }
  return provers_.groups().front()->state;
}

Task<> ImportValidator::in_slices(const Caller& caller, Prover& prover, std::size_t count,
                                  unsigned threads, const std::function<void(std::size_t)>& work) {
  for (std::size_t first = 0; first < count; first += kLevelsProvedInSlice) {
    caller.interruption->check();
    co_await prover.thread.run([&] {
      levels::parallel_for(std::min(kLevelsProvedInSlice, count - first), threads,
                           [&](std::size_t i) {
                             if (stopping_) throw shutting_down();
                             work(first + i);
                           });
      return true;
    });
  }
}

auto ImportValidator::stored_among(const Caller& caller, const std::vector<std::string>& ids)
    -> Task<Known> {
  Known known;
  for (std::span rest(ids); !rest.empty();) {
    const auto some = take_slice(rest, kLevelsProvedInSlice);
    for (const LevelRecord& record :
         co_await context_.bulk.run(caller, store_->levels_by_id({some.begin(), some.end()}))) {
      known[record.id] = {
          stored_message<v1::Level>(record.message),
          record.entry.retired ? v1::IMPORT_STATUS_RETIRED : v1::IMPORT_STATUS_DUPLICATE,
          record.entry.use};
    }
  }
  co_return known;
}

v1::Level ImportValidator::proved(const v1::Level& given, const GivenLevel& parsed,
                                  std::size_t index) {
  const std::string key = evidence::sha256(given.SerializeAsString());
  if (const auto cached = proved_.get(key)) return stored_message<v1::Level>(*cached);
  const auto proof =
      naming_failures(index, [&] { return levels::prove(*parsed.game.tools, parsed.draft); });
  if (!proof)
    throw Refusal(Reason::kUnfitLevel,
                  rules::Fault{rules::element("levels", index), proof.error()});
  v1::Level level = to_message(parsed.game, *proof);
  proved_.put(key, level.SerializeAsString());
  return level;
}

}  // namespace stonecutter::service
