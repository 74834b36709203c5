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
  std::string subject;  // Their identity's. It is stored by SetSubject alone.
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
  Time created;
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

// Holds if the id and the secret are new, and the player exists and has room for it. There is
// always room for one identity, and never for two.
struct AddDevice {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  DeviceRecord device;
};

// Does nothing unless the device is still there. Always holds.
struct SetSubject {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id player = kNoId;
  Id device = kNoId;
  std::string subject;
};

// Lets a player of schema 1 be found by name. Always holds.
struct IndexName {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  PlayerRecord player;
};

// Replaces the player's earlier code. Holds if the player exists and the code is new.
struct SetLinkCode {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  Id player = kNoId;
  std::string code_hash;
  Time expires;
  Time created;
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

// Removes the device, and ends tokens and the link code as SignOut does. Holds if it is the
// player's.
struct RemoveDevice {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  Id player = kNoId;
  Id device = kNoId;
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

// Players are found in the order of their folded names, and then of their ids.
struct NamePosition {
  std::string folded_name;
  Id player = kNoId;
};

class PlayerStore {
 public:
  virtual ~PlayerStore() = default;

  // In the order asked for, without those who do not exist.
  virtual Task<std::vector<PlayerRecord>> players(std::vector<Id> ids) = 0;
  // Those whose folded name begins so, from a position that does too.
  virtual Task<std::vector<PlayerRecord>> players_named(std::string folded_start, NamePosition from,
                                                        int limit) = 0;
  // Those that IndexName has yet to see to.
  virtual Task<std::vector<PlayerRecord>> players_not_indexed(int limit) = 0;
  virtual Task<std::optional<DeviceRecord>> device(std::string secret_hash) = 0;
  virtual Task<std::vector<DeviceRecord>> devices(Id player) = 0;
  virtual Task<std::optional<LinkCodeRecord>> link_code(std::string code_hash) = 0;
  // Those who have history left to erase, in order.
  virtual Task<std::vector<Id>> players_being_erased(Id after, int limit) = 0;
};

}  // namespace stonecutter::service
