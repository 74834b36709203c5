#pragma once

#include "service/identity/carry_overs.h"
#include "service/players/profile_handlers.h"
#include "stonecutter/v1/support.pb.h"

namespace stonecutter::service {

// The handlers with which an operator gives an account back to its owner.
class RecoveryHandlers {
 public:
  RecoveryHandlers(const HandlerContext& context, PlayerStore& store, ProfileHandlers& profiles,
                   const CarryOvers& carry_overs)
      : context_(context), store_(&store), profiles_(&profiles), carry_overs_(&carry_overs) {}

  Task<v1::AdminServiceCreateLinkCodeResponse> create_link_code(
      const Caller& caller, const v1::AdminServiceCreateLinkCodeRequest& request);
  Task<v1::UnlinkDeviceResponse> unlink_device(const Caller& caller,
                                               const v1::UnlinkDeviceRequest& request);

 private:
  HandlerContext context_;
  PlayerStore* store_;
  ProfileHandlers* profiles_;
  const CarryOvers* carry_overs_;
};

}  // namespace stonecutter::service
