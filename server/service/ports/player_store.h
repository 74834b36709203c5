#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/ports/keys.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

// Players and their devices.
namespace stonecutter::service {

struct PlayerRecord {
  Id id = kNoId;
  std::string display_name;
  Time created;
};

struct DeviceRecord {
  Id id = kNoId;
  Id player = kNoId;
  std::string secret_hash;
  Time created;
  bool identity = false;              // The hash is of a subject of the identity provider.
  std::int64_t token_generation = 0;  // The player's. Filled in on reading.
};

struct LinkCodeRecord {
  Id player = kNoId;
  Time expires;
  Id used_by = kNoId;
};

// Most players have none.
struct Restriction {
  Id player = kNoId;
  std::int64_t token_generation = 0;  // Tokens of an earlier generation have been ended.
  bool banned = false;
  bool deleted = false;
  // Of their last sign-out or their deletion, or 0. Given by the store, ever higher.
  std::int64_t ending_order = 0;
};

// Holds if the id is new.
struct AddPlayer {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  PlayerRecord player;
};

// Holds if the id and the secret are new, and the player exists and has room for it.
struct AddDevice {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  DeviceRecord device;
};

// Replaces the player's earlier code. Holds if the player exists and the code is new.
struct SetLinkCode {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id player = kNoId;
  std::string code_hash;
  Time expires;
};

// Holds if the code is there and unused.
struct UseLinkCode {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  std::string code_hash;
  Id device = kNoId;
};

// Holds if the player exists.
struct RenamePlayer {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  Id player = kNoId;
  std::string display_name;
};

// Ends the player's tokens and link code, and removes their devices but this one and their
// identity. Holds if the device is still the player's.
struct SignOut {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  Id player = kNoId;
  Id kept_device = kNoId;
  // The generation rises to this at least, so that none is used again after a backup is restored.
  Time time;
};

// Holds if the player exists.
struct SetBanned {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  Id player = kNoId;
  bool banned = true;
};

// From then on no read shows anything of theirs but their random id, and those of their runs on
// boards. Their history is left to EraseHistory. Holds if the player exists.
struct ErasePlayer {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  Id player = kNoId;
};

// Erases a slice of what ErasePlayer left. Always holds.
struct EraseHistory {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id player = kNoId;
};

class PlayerStore {
 public:
  virtual ~PlayerStore() = default;

  // In the order asked for, without those who do not exist.
  virtual Task<std::vector<PlayerRecord>> players(std::vector<Id> ids) = 0;
  virtual Task<std::optional<DeviceRecord>> device(std::string secret_hash) = 0;
  virtual Task<std::vector<DeviceRecord>> devices(Id player) = 0;
  virtual Task<std::optional<LinkCodeRecord>> link_code(std::string code_hash) = 0;
  // Those who have history left to erase, in order.
  virtual Task<std::vector<Id>> players_being_erased(Id after, int limit) = 0;
};

}  // namespace stonecutter::service
