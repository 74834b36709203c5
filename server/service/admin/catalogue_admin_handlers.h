#pragma once

#include <span>

#include "service/admin/import_validator.h"
#include "service/api/authorizer.h"
#include "service/catalogue/background_generator.h"
#include "service/catalogue/play_counts.h"

namespace stonecutter::service {

// The handlers of AdminService that look after the catalogue.
class CatalogueAdminHandlers {
 public:
  // `generator` is null when the generator is off.
  CatalogueAdminHandlers(const HandlerContext& context, LevelStore& store, Catalogue& catalogue,
                         const RaceReserve& reserve, PlayCounts& plays, ImportValidator& validator,
                         BackgroundGenerator* generator)
      : context_(context),
        store_(&store),
        catalogue_(&catalogue),
        reserve_(&reserve),
        plays_(&plays),
        validator_(&validator),
        generator_(generator) {}

  Task<v1::GetCatalogueStatsResponse> get_catalogue_stats(
      const Caller& caller, const v1::GetCatalogueStatsRequest& request);
  Task<v1::RateLevelsResponse> rate_levels(const Caller& caller,
                                           const v1::RateLevelsRequest& request);
  Task<v1::ImportLevelsResponse> import_levels(const Caller& caller,
                                               const v1::ImportLevelsRequest& request);
  Task<v1::ExportLevelsResponse> export_levels(const Caller& caller,
                                               const v1::ExportLevelsRequest& request);
  Task<v1::RetireLevelsResponse> retire_levels(const Caller& caller,
                                               const v1::RetireLevelsRequest& request);

 private:
  Task<v1::ExportLevelsResponse> export_private(const Caller& caller, GameNumber game,
                                                const v1::ExportLevelsRequest& request);
  // Those that another import has added meanwhile become duplicates.
  Task<> add_slice(std::span<ValidatedLevel> slice, LevelUse use);

  HandlerContext context_;
  LevelStore* store_;
  Catalogue* catalogue_;
  const RaceReserve* reserve_;
  PlayCounts* plays_;
  ImportValidator* validator_;
  BackgroundGenerator* generator_;
};

}  // namespace stonecutter::service
