#include "service/admin/catalogue_admin_handlers.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include <fmt/format.h>

#include "service/api/fields.h"
#include "service/catalogue/level_messages.h"
#include "service/limits.h"
#include "service/players/audit_log.h"
#include "service/support/slices.h"
#include "wire/game_names.h"
#include "wire/text_file.h"

namespace stonecutter::service {

namespace {

// Everyone in a day, a race or a period must get the same levels, or its board would not verify.
void require_on_no_list(const LevelRecord& record, const Playlists& playlists, Time now) {
  if (playlists.is_public(record, now)) return;
  std::string list;
  if (record.entry.use == LevelUse::kDaily) list = "a daily challenge that";
  if (record.entry.use == LevelUse::kRaced) list = "a race that";
  if (record.playlist != kNoPlaylist)
    list = "the playlist " + playlists.get(record.playlist)->record.name + ", which";
  if (list.empty()) return;
  require_valid(rules::Fault{
      "ids", "the level " + record.id + " is part of " + list +
                 " has not ended, and will not be dealt after it; nothing was changed"});
}

LevelUse use_asked_for(const v1::ImportLevelsRequest& request) {
  if (request.reserve() && request.private_())
    require_valid(rules::Fault{"private", "cannot go with reserve"});
  if (request.private_()) return LevelUse::kPrivate;
  return request.reserve() ? LevelUse::kReserved : LevelUse::kCatalogue;
}

// Counts and no ids, since those of a reserve are secret.
std::string describe_import(const std::vector<ValidatedLevel>& validated, LevelUse use) {
  std::map<std::string, int> added;
  for (const auto& [level, status, stored_as] : validated)
    added[std::string(wire::game_name_of(level))] += status == v1::IMPORT_STATUS_ADDED ? 1 : 0;
  const char* target = use == LevelUse::kReserved ? "the reserve" : "the catalogue";
  std::string detail = fmt::format("{} given for {}", validated.size(),
                                   use == LevelUse::kPrivate ? "playlists" : target);
  for (const auto& [game, count] : added) detail += fmt::format("; {} new of {}", count, game);
  return detail;
}

}  // namespace

Task<v1::GetCatalogueStatsResponse> CatalogueAdminHandlers::get_catalogue_stats(
    const Caller&, const v1::GetCatalogueStatsRequest&) {
  v1::GetCatalogueStatsResponse response;
  const std::vector<PlayCount> all_plays = co_await plays_->all();
  for (const GameNumber game : context_.games.known()) {
    const LevelIndex::Stock stock = catalogue_->stock(game);
    const BandCounts reserved = reserve_->stock(game);
    v1::GameStock& total = *response.add_games();
    wire::set_game(total, context_.games.name_of(game));
    total.set_retired(stock.retired);
    for (std::size_t band = 0; band < kBands; ++band) {
      v1::BandStock& own = *total.add_bands();
      own.set_min_difficulty(window_of(band).lowest);
      own.set_max_difficulty(window_of(band).highest);
      own.set_levels(stock.bands[band]);
      own.set_target(generator_ != nullptr ? generator_->target(game, band) : 0);
      own.set_reserved(reserved[band]);
      total.set_levels(total.levels() + own.levels());
      total.set_reserved(total.reserved() + own.reserved());
    }
    for (const PlayCount& plays : all_plays) {
      if (plays.game != game) continue;
      v1::BandStock& own = *total.mutable_bands(plays.band);
      own.set_tries(own.tries() + plays.tries);
      own.set_wins(own.wins() + plays.wins);
    }
  }
  co_return response;
}

Task<v1::RateLevelsResponse> CatalogueAdminHandlers::rate_levels(
    const Caller& caller, const v1::RateLevelsRequest& request) {
  v1::RateLevelsResponse response;
  for (ValidatedLevel& validated : co_await validator_->validate(caller, request.levels())) {
    *response.add_levels() = std::move(validated.level);
  }
  co_return response;
}

Task<v1::ImportLevelsResponse> CatalogueAdminHandlers::import_levels(
    const Caller& caller, const v1::ImportLevelsRequest& request) {
  const LevelUse use = use_asked_for(request);
  std::vector<ValidatedLevel> validated = co_await validator_->validate(caller, request.levels());
  // The entry goes first, so that no slice can be added without it.
  co_await commit_audited(context_, caller,
                          {.action = "ImportLevels", .detail = describe_import(validated, use)});
  // From here on it goes to the end, even if its client does not wait.
  for (std::span rest(validated); !rest.empty();) {
    const auto slice = take_slice(rest, kRowsWrittenInSlice);
    co_await add_slice(slice, use);
  }
  v1::ImportLevelsResponse response;
  for (const auto& [level, status, stored_as] : validated) {
    v1::ImportResult& result = *response.add_results();
    result.set_id(level.id());
    wire::set_game(result, wire::game_name_of(level));
    result.set_difficulty(level.difficulty());
    result.set_status(status);
    result.set_use(static_cast<v1::LevelUse>(stored_as.value_or(use)));
  }
  co_return response;
}

Task<> CatalogueAdminHandlers::add_slice(std::span<ValidatedLevel> slice, LevelUse use) {
  while (true) {
    std::vector<v1::Level> fresh;
    std::vector<std::string> ids;
    for (const auto& [level, status, stored_as] : slice) {
      if (status != v1::IMPORT_STATUS_ADDED) continue;
      fresh.push_back(level);
      ids.push_back(level.id());
    }
    if (fresh.empty() || co_await catalogue_->add(fresh, use, context_.clock.now())) co_return;
    for (const LevelRecord& record : co_await store_->levels_by_id(std::move(ids))) {
      for (auto& [level, status, stored_as] : slice) {
        if (level.id() != record.id) continue;
        status = v1::IMPORT_STATUS_DUPLICATE;
        stored_as = record.entry.use;
      }
    }
  }
}

Task<v1::ExportLevelsResponse> CatalogueAdminHandlers::export_levels(
    const Caller& caller, const v1::ExportLevelsRequest& request) {
  const GameNumber game = context_.games.named_in(request);
  if (request.private_()) co_return co_await export_private(caller, game, request);
  const Page page("export." + std::string(context_.games.name_of(game)), request.page_size(),
                  request.page_token());
  const Catalogue::Listing listing = co_await catalogue_->list(game, {}, page);
  v1::ExportLevelsResponse response;
  response.mutable_levels()->Add(listing.levels.begin(), listing.levels.end());
  response.set_next_page_token(listing.next_page_token);
  co_return response;
}

Task<v1::ExportLevelsResponse> CatalogueAdminHandlers::export_private(
    const Caller& caller, GameNumber game, const v1::ExportLevelsRequest& request) {
  const Page page("private." + std::string(context_.games.name_of(game)), request.page_size(),
                  request.page_token());
  if (!page.start()) {
    co_await commit_audited(
        context_, caller,
        {.action = "ExportLevels",
         .detail = fmt::format("the private ones of {}", context_.games.name_of(game))});
  }
  const auto first = static_cast<LevelNumber>(
      std::min<std::int64_t>(page.start_or(0), std::numeric_limits<LevelNumber>::max()));
  auto records = co_await store_->private_levels(game, first, page.items_to_fetch());
  v1::ExportLevelsResponse response;
  response.set_next_page_token(page.finish(
      records, [](const LevelRecord& own) { return own.entry.number; },
      [](const LevelRecord& own) { return own.message.size(); }));
  for (const LevelRecord& record : records) {
    if (!record.entry.retired) *response.add_levels() = stored_message<v1::Level>(record.message);
  }
  co_return response;
}

Task<v1::RetireLevelsResponse> CatalogueAdminHandlers::retire_levels(
    const Caller& caller, const v1::RetireLevelsRequest& request) {
  if (request.ids().empty() || request.ids_size() > kMostRetiredAtOnce) {
    throw Refusal(
        Reason::kInvalidField,
        rules::Fault{"ids", "must hold 1 to " + std::to_string(kMostRetiredAtOnce) + " ids"});
  }
  std::set<std::string> missing(request.ids().begin(), request.ids().end());
  std::vector<Write> changes;
  std::string logged_ids;  // Support reads the log, so they are only those of open levels.
  for (const LevelRecord& record :
       co_await store_->levels_by_id({missing.begin(), missing.end()})) {
    missing.erase(record.id);
    if (!request.undo()) require_on_no_list(record, context_.playlists, context_.clock.now());
    if (record.entry.retired != request.undo()) continue;
    changes.emplace_back(SetRetired{record.entry.number, !request.undo()});
    if (record.entry.use == LevelUse::kCatalogue && changes.size() <= kMostLevelsLogged)
      logged_ids += " " + record.id;
  }
  if (!missing.empty()) {
    throw Refusal(Reason::kNotFound,
                  rules::Fault{"ids", "no level has the id " + wire::excerpt(*missing.begin()) +
                                          "; nothing was changed"});
  }
  const std::string detail = fmt::format("{} {}{}", changes.size(),
                                         request.undo() ? "dealt again" : "retired", logged_ids);
  v1::RetireLevelsResponse response;
  response.set_changed_count(static_cast<int>(changes.size()));
  co_await commit_audited(context_, caller, {.action = "RetireLevels", .detail = detail},
                          std::move(changes));
  if (generator_ != nullptr) generator_->wake();
  co_return response;
}

}  // namespace stonecutter::service
