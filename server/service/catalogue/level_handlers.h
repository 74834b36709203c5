#pragma once

#include "service/api/authorizer.h"
#include "service/catalogue/catalogue.h"
#include "service/catalogue/level_pictures.h"
#include "service/judging/program_judge.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/level_service.pb.h"

namespace stonecutter::service {

// The handlers of LevelService.
class LevelHandlers {
 public:
  LevelHandlers(const HandlerContext& context, LevelStore& store, Catalogue& catalogue,
                ProgramJudge& programs, LevelPictures& pictures)
      : context_(context),
        store_(&store),
        catalogue_(&catalogue),
        programs_(&programs),
        pictures_(&pictures) {}

  Task<v1::ListGamesResponse> list_games(const Caller& caller, const v1::ListGamesRequest& request);
  Task<v1::GetLevelResponse> get_level(const Caller& caller, const v1::GetLevelRequest& request);
  Task<v1::FindLevelsResponse> find_levels(const Caller& caller,
                                           const v1::FindLevelsRequest& request);
  Task<v1::CheckMoveResponse> check_move(const Caller& caller, const v1::CheckMoveRequest& request);
  Task<v1::DrawLevelResponse> draw_level(const Caller& caller, const v1::DrawLevelRequest& request);

 private:
  // Throws a Refusal that names the field if there is none, or it is still secret.
  Task<LevelRecord> public_level(const std::string& id, const char* field);
  Task<std::pair<const HostedGame*, evidence::DealtLevel>> level_meant(const v1::Level& level);

  HandlerContext context_;
  LevelStore* store_;
  Catalogue* catalogue_;
  ProgramJudge* programs_;
  LevelPictures* pictures_;
};

}  // namespace stonecutter::service
