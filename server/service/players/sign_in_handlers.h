#pragma once

#include "service/api/authorizer.h"
#include "service/identity/carry_overs.h"
#include "service/identity/identities.h"
#include "service/options.h"
#include "service/players/profile_handlers.h"
#include "service/races/race_updater.h"

namespace stonecutter::service {

// The handlers that let devices in and out.
class SignInHandlers {
 public:
  SignInHandlers(const HandlerContext& context, PlayerStore& store, ProfileHandlers& profiles,
                 Identities& identities, const CarryOvers& carry_overs, RaceUpdater& updater,
                 const Options& options);

  Task<v1::SignInResponse> sign_in(const Caller& caller, const v1::SignInRequest& request);
  Task<v1::LinkIdentityResponse> link_identity(const Caller& caller,
                                               const v1::LinkIdentityRequest& request);
  Task<v1::CreateLinkCodeResponse> create_link_code(const Caller& caller,
                                                    const v1::CreateLinkCodeRequest& request);
  Task<v1::SignOutEverywhereResponse> sign_out_everywhere(
      const Caller& caller, const v1::SignOutEverywhereRequest& request);

 private:
  // The device that a request stands for, as it would be added.
  struct Newcomer {
    DeviceRecord device;
    std::string subject;  // An identity's.
  };

  Task<Newcomer> newcomer_in(const v1::SignInRequest& request);
  Task<Newcomer> identity_in(const std::string& token);
  [[nodiscard]] std::vector<Write> writes_to_add(const Newcomer& newcomer) const;
  Task<bool> sign_up(Newcomer newcomer, std::string display_name, Source source);
  // Fills in the token, which lasts from now, and the player.
  Task<> add_session(Claims claims, auto& response);
  Task<> link(DeviceRecord device, std::string code_hash);

  HandlerContext context_;
  PlayerStore* store_;
  ProfileHandlers* profiles_;
  Identities* identities_;
  const CarryOvers* carry_overs_;
  RaceUpdater* updater_;
  std::chrono::seconds token_lifetime_;
  RateLimiter sign_ups_;
  RateLimiter sign_outs_;
  RateLimiter link_codes_;
};

}  // namespace stonecutter::service
