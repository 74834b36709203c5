#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "known_players.h"
#include "slot_file.h"
#include "stonecutter/v1/play_service.pb.h"

namespace stonecutter::sdk {

struct PendingMove {
  std::uint64_t number = 0;  // Higher is later. 0 if it is not kept.
  std::string owner;
  v1::SubmitMoveRequest request;
};

// The moves that the server has not yet been seen to judge, and whose they are. It keeps nothing
// until it is opened. Any thread may call it.
class Outbox {
 public:
  // While one lives, a call is seeing to the move.
  using Claim = std::shared_ptr<const void>;

  Result<void> open(const std::string& path);
  void close();

  // A move that is there already stays in its place. It does not wait for the disk.
  Result<PendingMove> add(const std::string& owner, const v1::SubmitMoveRequest& request,
                          const Claim& claim);
  Result<void> sync();
  void remove(const PendingMove& pending);

  // Oldest first.
  std::vector<PendingMove> unclaimed(const std::string& player_id);

  // The player that a fingerprint stands for, if that is known. Otherwise the owner as given.
  std::string resolve(const std::string& owner);
  // The moves that wait under the fingerprint become the player's.
  void remember(const std::string& fingerprint, const std::string& player_id);
  // With their moves.
  void forget(const std::string& owner);
  std::string last_owner();
  void set_last_owner(const std::string& owner);

 private:
  struct Slot {
    PendingMove pending;
    std::weak_ptr<const void> claim;
  };

  // These two need the lock.
  void free_slot(std::size_t slot);
  void save_players();

  std::mutex mutex_;
  std::shared_ptr<SlotFile> file_;
  std::vector<Slot> slots_;
  std::uint64_t last_number_ = 0;
  KnownPlayers players_;
  std::string saved_players_;
};

}  // namespace stonecutter::sdk
