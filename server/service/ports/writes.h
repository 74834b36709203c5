#pragma once

#include <variant>

#include "service/ports/admin_token_writes.h"
#include "service/ports/audit_store.h"
#include "service/ports/board_store.h"
#include "service/ports/carry_over_store.h"
#include "service/ports/learning_store.h"
#include "service/ports/level_store.h"
#include "service/ports/play_store.h"
#include "service/ports/player_store.h"
#include "service/ports/playlist_writes.h"
#include "service/ports/race_store.h"
#include "service/ports/retention_store.h"
#include "service/ports/rules_store.h"
#include "service/ports/setup_writes.h"

namespace stonecutter::service {

// All that a commit can ask of the store. Each write carries its own precondition, and those of a
// commit are made in order.
using Write =
    std::variant<AddKey, AddGame, AddPlayer, AddDevice, SetLinkCode, UseLinkCode, RenamePlayer,
                 SignOut, SetBanned, ErasePlayer, EraseHistory, AddLevel, SetRetired, TakeLevel,
                 TakeLevelForDay, ReturnToReserve, RevealLevel, AddPlays, StartProgress,
                 AdvanceProgress, SetProgressAside, RestoreProgress, RecordMove, SaveRun, SaveScore,
                 FlagRun, SetRunStatus, AddAudit, SaveRace, TakeSeat, RenewSearch, MatchSeat,
                 FreeSeat, PlaceRun, DropRun, EraseRace, SaveRating, SaveCase, SetCheckedThrough,
                 RemoveMoves, TrimFeed, SetSubject, IndexName, RemoveDevice, KeepForIdentity,
                 CarryOver, ForgetIdentities, AddAdminToken, RemoveAdminToken, SavePlaylist,
                 TakeLevelForPlaylist, ReleaseLevel, KeepRunsUntil, SaveLearned, SaveReview>;

}  // namespace stonecutter::service
