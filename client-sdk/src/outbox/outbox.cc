#include "outbox.h"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <utility>

namespace stonecutter::sdk {
namespace {

// A line for the number, a line for the player, and the request as binary protobuf.
std::string record_of(const PendingMove& pending) {
  return std::to_string(pending.number) + '\n' + pending.player_id + '\n' +
         pending.request.SerializeAsString();
}

PendingMove letter_in(const std::string& record) {
  const std::size_t first = record.find('\n');
  const std::size_t second = record.find('\n', first + 1);
  PendingMove pending;
  if (second == std::string::npos || !pending.request.ParseFromString(record.substr(second + 1)))
    return {};
  std::from_chars(record.data(), record.data() + first, pending.number);
  pending.player_id = record.substr(first + 1, second - first - 1);
  return pending;
}

}  // namespace

Result<void> Outbox::open(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (file_)
    return tl::unexpected(Error{v1::CODE_FAILED_PRECONDITION, "this client has an outbox already"});
  auto file = SlotFile::open(path);
  if (!file) return tl::unexpected(file.error());
  return file->read().map([&](const std::vector<std::string>& records) {
    for (const std::string& record : records) {
      slots_.push_back({letter_in(record)});
      last_number_ = std::max(last_number_, slots_.back().pending.number);
    }
    file_ = std::make_shared<SlotFile>(std::move(*file));
  });
}

void Outbox::close() {
  const std::scoped_lock lock(mutex_);
  file_.reset();
  slots_.clear();
}

Result<PendingMove> Outbox::add(const std::string& player_id, const v1::SubmitMoveRequest& request,
                                const Claim& claim) {
  const std::scoped_lock lock(mutex_);
  if (!file_ || player_id.empty()) return PendingMove{0, player_id, request};
  const std::string bytes = request.SerializeAsString();
  auto slot = std::ranges::find_if(slots_, [&](const Slot& kept) {
    return kept.pending.player_id == player_id && kept.pending.request.SerializeAsString() == bytes;
  });
  if (slot == slots_.end()) {
    PendingMove pending{++last_number_, player_id, request};
    const std::string record = record_of(pending);
    if (record.size() > SlotFile::kLargestRecord) {
      return tl::unexpected(
          Error{v1::CODE_INVALID_ARGUMENT, "the move is larger than any that the rules allow"});
    }
    slot = std::ranges::find_if(slots_, [](const Slot& kept) { return kept.pending.number == 0; });
    if (slot == slots_.end()) {
      return tl::unexpected(Error{v1::CODE_RESOURCE_EXHAUSTED,
                                  "the outbox is full with " + std::to_string(SlotFile::kSlots) +
                                      " moves; call flush_outbox"});
    }
    const auto written = file_->write(static_cast<std::size_t>(slot - slots_.begin()), record);
    if (!written) return tl::unexpected(written.error());
    slot->pending = std::move(pending);
  }
  slot->claim = claim;
  return slot->pending;
}

Result<void> Outbox::sync() {
  std::unique_lock lock(mutex_);
  const auto file = file_;
  // The game's thread must not wait for the disk to add its next move.
  lock.unlock();
  return file ? file->sync() : Result<void>();
}

void Outbox::remove(const PendingMove& pending) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (pending.number == 0 || slots_[i].pending.number != pending.number) continue;
    slots_[i] = {};
    // If this fails or is lost, the move is sent again, which the server takes as a retry.
    static_cast<void>(file_->write(i, {}));
  }
}

std::vector<PendingMove> Outbox::unclaimed(const std::string& player_id) {
  const std::scoped_lock lock(mutex_);
  std::vector<PendingMove> pending_moves;
  for (const auto& [pending, claim] : slots_) {
    if (pending.number != 0 && pending.player_id == player_id && claim.expired())
      pending_moves.push_back(pending);
  }
  std::ranges::sort(pending_moves, {}, &PendingMove::number);
  return pending_moves;
}

}  // namespace stonecutter::sdk
