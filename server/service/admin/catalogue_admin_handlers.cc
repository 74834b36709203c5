#include "service/admin/catalogue_admin_handlers.h"

#include <set>

#include "service/api/fields.h"
#include "service/catalogue/level_messages.h"
#include "service/limits.h"
#include "wire/game_names.h"
#include "wire/text_file.h"

namespace stonecutter::service {

Task<v1::GetCatalogueStatsResponse> CatalogueAdminHandlers::get_catalogue_stats(
    const Caller&, const v1::GetCatalogueStatsRequest&) {
  v1::GetCatalogueStatsResponse response;
  const std::vector<PlayCount> all_plays = co_await plays_->all();
  for (const GameNumber game : games_->known()) {
    const LevelIndex::Stock stock = catalogue_->stock(game);
    const BandCounts reserved = reserve_->stock(game);
    v1::GameStock& total = *response.add_games();
    wire::set_game(total, games_->name_of(game));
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
    const Caller&, const v1::RateLevelsRequest& request) {
  v1::RateLevelsResponse response;
  for (ValidatedLevel& validated : co_await validator_->validate(request.levels())) {
    *response.add_levels() = std::move(validated.level);
  }
  co_return response;
}

Task<v1::ImportLevelsResponse> CatalogueAdminHandlers::import_levels(
    const Caller&, const v1::ImportLevelsRequest& request) {
  const LevelUse use = request.reserve() ? LevelUse::kReserved : LevelUse::kCatalogue;
  // If another import adds one of these levels first, the next round sees it as a duplicate.
  while (true) {
    v1::ImportLevelsResponse response;
    std::vector<v1::Level> added;
    for (auto& [level, status] : co_await validator_->validate(request.levels())) {
      v1::ImportResult& result = *response.add_results();
      result.set_id(level.id());
      wire::set_game(result, wire::game_name_of(level));
      result.set_difficulty(level.difficulty());
      result.set_status(status);
      if (status == v1::IMPORT_STATUS_ADDED) added.push_back(std::move(level));
    }
    if (added.empty() || co_await catalogue_->add(added, use)) co_return response;
  }
}

Task<v1::ExportLevelsResponse> CatalogueAdminHandlers::export_levels(
    const Caller&, const v1::ExportLevelsRequest& request) {
  const GameNumber game = games_->named_in(request);
  const Page page("export." + std::string(games_->name_of(game)), request.page_size(),
                  request.page_token());
  const Catalogue::Listing listing = co_await catalogue_->list(game, {}, page);
  v1::ExportLevelsResponse response;
  response.mutable_levels()->Add(listing.levels.begin(), listing.levels.end());
  response.set_next_page_token(listing.next_page_token);
  co_return response;
}

Task<v1::RetireLevelsResponse> CatalogueAdminHandlers::retire_levels(
    const Caller&, const v1::RetireLevelsRequest& request) {
  if (request.ids().empty() || request.ids_size() > kMostRetiredAtOnce) {
    throw Refusal(
        Reason::kInvalidField,
        rules::Fault{"ids", "must hold 1 to " + std::to_string(kMostRetiredAtOnce) + " ids"});
  }
  std::set<std::string> missing(request.ids().begin(), request.ids().end());
  std::vector<LevelNumber> changing;
  for (const LevelRecord& record :
       co_await store_->levels_by_id({missing.begin(), missing.end()})) {
    missing.erase(record.id);
    if (record.entry.retired == request.undo()) changing.push_back(record.entry.number);
  }
  if (!missing.empty()) {
    throw Refusal(Reason::kNotFound,
                  rules::Fault{"ids", "no level has the id " + wire::excerpt(*missing.begin()) +
                                          "; nothing was changed"});
  }
  co_await catalogue_->set_retired(changing, !request.undo());
  if (generator_ != nullptr) generator_->wake();
  v1::RetireLevelsResponse response;
  response.set_changed_count(static_cast<int>(changing.size()));
  co_return response;
}

}  // namespace stonecutter::service
