#pragma once

#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "rules/fault.h"
#include "rules/game_failure.h"
#include "service/limits.h"

namespace stonecutter::service {

// Each has a stable name and a status code: see api/reasons.cc.
enum class Reason : std::uint8_t {
  kMalformedRequest,
  kInvalidField,
  kUnfitLevel,
  kRequestTooLarge,
  kRequestTimeout,
  kUnknownMethod,
  kUnsupportedEncoding,
  kTokenMissing,
  kTokenInvalid,
  kTokenExpired,
  kAdminOnly,
  kPlayerBanned,
  kIdentityRequired,
  kIdentityInvalid,
  kLinkCodeInvalid,
  kDeviceInUse,
  kIdentityInUse,
  kAlreadyLinked,
  kIdentityUnavailable,
  kNameInUse,
  kPlaylistFrozen,
  kCursorExpired,
  kCursorUnknown,
  kNotYetPublic,
  kUnknownDevice,
  kNotFound,
  kStaleTurn,
  kMoveNotAllowed,
  kNotInRace,
  kAlreadyInRace,
  kRaceFull,
  kRaceClosed,
  kNotHost,
  kTooFewRacers,
  kTooManyStreams,
  kRateLimited,
  kOverloaded,
  kStartingUp,
  kShuttingDown,
  kCatalogueEmpty,
  kGameUnavailable,
  kGameFailed,
  kCannotDraw,
  kStoreUnavailable,
  kNoBackup,
  kKeysInFiles,
  kInternal,
};

// A call that cannot be served. It is thrown where the cause is found and turned into each
// protocol's error in one place. Its text goes to the caller, so it never holds a secret.
class Refusal : public std::runtime_error {
 public:
  Refusal(Reason reason, const std::string& message, std::chrono::milliseconds retry_delay = {})
      : std::runtime_error(message), reason_(reason), retry_delay_(retry_delay) {}
  Refusal(Reason reason, rules::Fault fault)
      : std::runtime_error(fault.describe()), reason_(reason), field_(std::move(fault.field)) {}

  // Its detail is left out, since only an operator may see that.
  explicit Refusal(const rules::GameFailure& failure)
      : Refusal(
            failure.is_caused_by_the_question() ? Reason::kGameFailed : Reason::kGameUnavailable,
            failure.summary() + (failure.is_caused_by_the_question()
                                     ? " on this request; nothing was changed"
                                     : "; try again shortly"),
            std::chrono::milliseconds(failure.retry_milliseconds())) {}

  [[nodiscard]] Reason reason() const { return reason_; }
  [[nodiscard]] const std::string& field() const { return field_; }
  // The same refusal, seen from the message that holds its field as `parent`.
  [[nodiscard]] Refusal within(std::string_view parent) const {
    if (field_.empty()) return *this;
    Refusal outer(reason_, std::string(parent) + "." + what(), retry_delay_);
    outer.field_ = std::string(parent) + "." + field_;
    return outer;
  }
  // Zero when trying again will not help.
  [[nodiscard]] std::chrono::milliseconds retry_delay() const { return retry_delay_; }

 private:
  Reason reason_;
  std::string field_;
  std::chrono::milliseconds retry_delay_{};
};

inline Refusal shutting_down() {
  return {Reason::kShuttingDown, "the server is shutting down; try again shortly",
          std::chrono::seconds(1)};
}

inline Refusal overloaded() {
  return {Reason::kOverloaded, "the server has all the work it can hold; try again shortly",
          std::chrono::milliseconds(250)};
}

inline Refusal catalogue_empty() {
  return {Reason::kCatalogueEmpty,
          "this game has no level to deal; import some or turn the generator on",
          std::chrono::seconds(1)};
}

inline Refusal not_in_race() {
  return {Reason::kNotInRace, "you are in no race; call CreateRace, JoinRace or FindRace"};
}

// After kMostRounds.
inline Refusal contended() {
  return {Reason::kOverloaded, "other calls kept changing the same thing first; try again",
          std::chrono::milliseconds(50)};
}

// A token can outlive its player, as when an older copy of the database is put back.
inline Refusal unknown_player() {
  return {Reason::kTokenInvalid, "the token's player does not exist; call SignIn again"};
}

}  // namespace stonecutter::service
