#pragma once

#include "service/api/authorizer.h"
#include "service/options.h"
#include "service/players/profile_handlers.h"

namespace stonecutter::service {

// The handlers that let devices in and out.
class SignInHandlers {
 public:
  SignInHandlers(const HandlerContext& context, PlayerStore& store, ProfileHandlers& profiles,
                 const Options& options);

  Task<v1::SignInResponse> sign_in(const Caller& caller, const v1::SignInRequest& request);
  Task<v1::CreateLinkCodeResponse> create_link_code(const Caller& caller,
                                                    const v1::CreateLinkCodeRequest& request);
  Task<v1::SignOutEverywhereResponse> sign_out_everywhere(
      const Caller& caller, const v1::SignOutEverywhereRequest& request);

 private:
  // The device that the request stands for, as it would be added.
  [[nodiscard]] DeviceRecord device_in(const v1::SignInRequest& request) const;
  Task<bool> sign_up(DeviceRecord device, std::string display_name, Source source);
  Task<> link(DeviceRecord device, std::string code_hash);

  HandlerContext context_;
  PlayerStore* store_;
  ProfileHandlers* profiles_;
  std::chrono::seconds token_lifetime_;
  std::optional<IdentityProvider> identity_provider_;
  RateLimiter sign_ups_;
  RateLimiter sign_outs_;
  RateLimiter link_codes_;
};

}  // namespace stonecutter::service
