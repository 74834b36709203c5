#pragma once

#include "service/api/authorizer.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/level_service.pb.h"

namespace stonecutter::service {

// The handler that tells anyone which playlists there are.
class PlaylistListingHandlers {
 public:
  explicit PlaylistListingHandlers(const HandlerContext& context) : context_(context) {}

  Task<v1::ListPlaylistsResponse> list_playlists(const Caller& caller,
                                                 const v1::ListPlaylistsRequest& request);

 private:
  HandlerContext context_;
};

}  // namespace stonecutter::service
