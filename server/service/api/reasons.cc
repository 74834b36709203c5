#include "service/api/reasons.h"

#include <google/protobuf/util/time_util.h>

namespace stonecutter::service {
namespace {

struct Meaning {
  const char* name;
  v1::Code code;
};

Meaning meaning_of(Reason reason) {
  using enum Reason;
  switch (reason) {
    case kMalformedRequest:
      return {"MALFORMED_REQUEST", v1::CODE_INVALID_ARGUMENT};
    case kInvalidField:
      return {"INVALID_FIELD", v1::CODE_INVALID_ARGUMENT};
    case kUnfitLevel:
      return {"UNFIT_LEVEL", v1::CODE_INVALID_ARGUMENT};
    case kRequestTooLarge:
      return {"REQUEST_TOO_LARGE", v1::CODE_RESOURCE_EXHAUSTED};
    case kRequestTimeout:
      return {"REQUEST_TIMEOUT", v1::CODE_DEADLINE_EXCEEDED};
    case kUnknownMethod:
      return {"UNKNOWN_METHOD", v1::CODE_UNIMPLEMENTED};
    case kUnsupportedEncoding:
      return {"UNSUPPORTED_ENCODING", v1::CODE_UNIMPLEMENTED};
    case kTokenMissing:
      return {"TOKEN_MISSING", v1::CODE_UNAUTHENTICATED};
    case kTokenInvalid:
      return {"TOKEN_INVALID", v1::CODE_UNAUTHENTICATED};
    case kTokenExpired:
      return {"TOKEN_EXPIRED", v1::CODE_UNAUTHENTICATED};
    case kAdminOnly:
      return {"ADMIN_ONLY", v1::CODE_PERMISSION_DENIED};
    case kPlayerBanned:
      return {"PLAYER_BANNED", v1::CODE_PERMISSION_DENIED};
    case kIdentityRequired:
      return {"IDENTITY_REQUIRED", v1::CODE_PERMISSION_DENIED};
    case kIdentityInvalid:
      return {"IDENTITY_INVALID", v1::CODE_UNAUTHENTICATED};
    case kLinkCodeInvalid:
      return {"LINK_CODE_INVALID", v1::CODE_NOT_FOUND};
    case kDeviceInUse:
      return {"DEVICE_IN_USE", v1::CODE_FAILED_PRECONDITION};
    case kIdentityInUse:
      return {"IDENTITY_IN_USE", v1::CODE_FAILED_PRECONDITION};
    case kAlreadyLinked:
      return {"ALREADY_LINKED", v1::CODE_FAILED_PRECONDITION};
    case kIdentityUnavailable:
      return {"IDENTITY_UNAVAILABLE", v1::CODE_UNAVAILABLE};
    case kNameInUse:
      return {"NAME_IN_USE", v1::CODE_ALREADY_EXISTS};
    case kPlaylistFrozen:
      return {"PLAYLIST_FROZEN", v1::CODE_FAILED_PRECONDITION};
    case kCursorExpired:
      return {"CURSOR_EXPIRED", v1::CODE_OUT_OF_RANGE};
    case kCursorUnknown:
      return {"CURSOR_UNKNOWN", v1::CODE_OUT_OF_RANGE};
    case kNotYetPublic:
      return {"NOT_YET_PUBLIC", v1::CODE_FAILED_PRECONDITION};
    case kUnknownDevice:
      return {"UNKNOWN_DEVICE", v1::CODE_NOT_FOUND};
    case kNotFound:
      return {"NOT_FOUND", v1::CODE_NOT_FOUND};
    case kStaleTurn:
      return {"STALE_TURN", v1::CODE_ABORTED};
    case kMoveNotAllowed:
      return {"MOVE_NOT_ALLOWED", v1::CODE_FAILED_PRECONDITION};
    case kNotInRace:
      return {"NOT_IN_RACE", v1::CODE_FAILED_PRECONDITION};
    case kAlreadyInRace:
      return {"ALREADY_IN_RACE", v1::CODE_FAILED_PRECONDITION};
    case kRaceFull:
      return {"RACE_FULL", v1::CODE_FAILED_PRECONDITION};
    case kRaceClosed:
      return {"RACE_CLOSED", v1::CODE_FAILED_PRECONDITION};
    case kNotHost:
      return {"NOT_HOST", v1::CODE_PERMISSION_DENIED};
    case kTooFewRacers:
      return {"TOO_FEW_RACERS", v1::CODE_FAILED_PRECONDITION};
    case kTooManyStreams:
      return {"TOO_MANY_STREAMS", v1::CODE_RESOURCE_EXHAUSTED};
    case kRateLimited:
      return {"RATE_LIMITED", v1::CODE_RESOURCE_EXHAUSTED};
    case kOverloaded:
      return {"OVERLOADED", v1::CODE_UNAVAILABLE};
    case kStartingUp:
      return {"STARTING_UP", v1::CODE_UNAVAILABLE};
    case kShuttingDown:
      return {"SHUTTING_DOWN", v1::CODE_UNAVAILABLE};
    case kCatalogueEmpty:
      return {"CATALOGUE_EMPTY", v1::CODE_UNAVAILABLE};
    case kGameUnavailable:
      return {"GAME_UNAVAILABLE", v1::CODE_UNAVAILABLE};
    case kGameFailed:
      return {"GAME_FAILED", v1::CODE_FAILED_PRECONDITION};
    case kCannotDraw:
      return {"CANNOT_DRAW", v1::CODE_FAILED_PRECONDITION};
    case kStoreUnavailable:
      return {"STORE_UNAVAILABLE", v1::CODE_UNAVAILABLE};
    case kNoBackup:
      return {"NO_BACKUP", v1::CODE_FAILED_PRECONDITION};
    case kKeysInFiles:
      return {"KEYS_IN_FILES", v1::CODE_FAILED_PRECONDITION};
    case kInternal:
      break;
  }
  return {"INTERNAL", v1::CODE_INTERNAL};
}

}  // namespace

v1::Code code_of(const Refusal& refusal) { return meaning_of(refusal.reason()).code; }

v1::ErrorDetail detail_of(const Refusal& refusal) {
  v1::ErrorDetail detail;
  detail.set_reason(meaning_of(refusal.reason()).name);
  detail.set_field(refusal.field());
  if (const auto delay = refusal.retry_delay().count(); delay > 0) {
    *detail.mutable_retry_delay() = google::protobuf::util::TimeUtil::MillisecondsToDuration(delay);
  }
  return detail;
}

}  // namespace stonecutter::service
