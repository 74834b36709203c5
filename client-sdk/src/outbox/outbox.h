#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "slot_file.h"
#include "stonecutter/v1/play_service.pb.h"

namespace stonecutter::sdk {

struct PendingMove {
  std::uint64_t number = 0;  // Higher is later. 0 if it is not kept.
  std::string player_id;
  v1::SubmitMoveRequest request;
};

// The moves that the server has not yet been seen to judge. It keeps nothing until it is opened,
// and nothing for nobody. Any thread may call it.
class Outbox {
 public:
  // While one lives, a call is seeing to the move.
  using Claim = std::shared_ptr<const void>;

  Result<void> open(const std::string& path);
  void close();

  // A move that is there already stays in its place. It does not wait for the disk.
  Result<PendingMove> add(const std::string& player_id, const v1::SubmitMoveRequest& request,
                          const Claim& claim);
  Result<void> sync();
  void remove(const PendingMove& pending);

  // Oldest first.
  std::vector<PendingMove> unclaimed(const std::string& player_id);

 private:
  struct Slot {
    PendingMove pending;
    std::weak_ptr<const void> claim;
  };

  std::mutex mutex_;
  std::shared_ptr<SlotFile> file_;
  std::vector<Slot> slots_;
  std::uint64_t last_number_ = 0;
};

}  // namespace stonecutter::sdk
