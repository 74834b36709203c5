#pragma once

#include <string>
#include <vector>

#include "service/ports/keys.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

// What an identity takes from one player to its next: a ban, and the runs that it has used up. It
// is known here only by a keyed hash.
namespace stonecutter::service {

// Goes before the write that parts the identity from its player. Holds if `device` is still the
// player's identity, or with kNoId, if they still have none.
struct KeepForIdentity {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;

  struct Period {
    ModeId mode;
    Day start;
    Time end;
  };

  Id player = kNoId;
  Id device = kNoId;
  std::string identity;
  Time ban_expires;
  std::vector<Period> periods;  // The current ones, of the modes that limit the runs in each.
};

// Goes after the AddDevice of an identity. A ban is logged as nobody's doing. Always holds.
struct CarryOver {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  Id player = kNoId;
  std::string identity;
  Time time;
};

// For a playlist of one period, whose end has changed. Always holds.
struct KeepRunsUntil {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  PlaylistNumber playlist = kNoPlaylist;
  Time end;
};

// Removes a slice of what has expired by then. Always holds.
struct ForgetIdentities {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Time time;
};

class CarryOverStore {
 public:
  virtual ~CarryOverStore() = default;

  virtual Task<bool> has_identities_to_forget(Time time) = 0;
};

}  // namespace stonecutter::service
