#include "outbox.h"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <utility>

namespace stonecutter::sdk {
namespace {

// A line for the number, a line for the owner, and the request as binary protobuf.
std::string record_of(const PendingMove& pending) {
  return std::to_string(pending.number) + '\n' + pending.owner + '\n' +
         pending.request.SerializeAsString();
}

PendingMove letter_in(const std::string& record) {
  const std::size_t first = record.find('\n');
  const std::size_t second = record.find('\n', first + 1);
  PendingMove pending;
  if (second == std::string::npos || !pending.request.ParseFromString(record.substr(second + 1)))
    return {};
  std::from_chars(record.data(), record.data() + first, pending.number);
  pending.owner = record.substr(first + 1, second - first - 1);
  return pending;
}

}  // namespace

Result<void> Outbox::open(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (file_)
    return tl::unexpected(Error{v1::CODE_FAILED_PRECONDITION, "this client has an outbox already"});
  auto file = SlotFile::open(path);
  if (!file) return tl::unexpected(file.error());
  const auto note = file->read_note();
  if (!note) return tl::unexpected(note.error());
  return file->read().map([&](const std::vector<std::string>& records) {
    saved_players_ = *note;
    players_ = KnownPlayers(*note);
    for (const std::string& record : records) {
      PendingMove& pending = slots_.emplace_back(Slot{letter_in(record)}).pending;
      pending.owner = players_.earliest(pending.owner);
      last_number_ = std::max(last_number_, pending.number);
    }
    file_ = std::make_shared<SlotFile>(std::move(*file));
  });
}

void Outbox::close() {
  const std::scoped_lock lock(mutex_);
  file_.reset();
  slots_.clear();
}

Result<PendingMove> Outbox::add(const std::string& owner, const v1::SubmitMoveRequest& request,
                                const Claim& claim) {
  const std::scoped_lock lock(mutex_);
  if (!file_) return PendingMove{0, owner, request};
  if (owner.empty()) {
    return tl::unexpected(Error{v1::CODE_UNAUTHENTICATED,
                                "the move was neither sent nor kept, since the outbox knows of no "
                                "player; call sign_in first"});
  }
  const std::string resolved = players_.latest(owner);
  const std::string bytes = request.SerializeAsString();
  auto slot = std::ranges::find_if(slots_, [&](const Slot& kept) {
    return kept.pending.owner == resolved && kept.pending.request.SerializeAsString() == bytes;
  });
  if (slot == slots_.end()) {
    PendingMove pending{++last_number_, resolved, request};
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
    if (pending.number != 0 && slots_[i].pending.number == pending.number) free_slot(i);
  }
}

std::vector<PendingMove> Outbox::unclaimed(const std::string& player_id) {
  const std::scoped_lock lock(mutex_);
  std::vector<PendingMove> pending_moves;
  for (const auto& [pending, claim] : slots_) {
    if (pending.number != 0 && pending.owner == player_id && claim.expired())
      pending_moves.push_back(pending);
  }
  std::ranges::sort(pending_moves, {}, &PendingMove::number);
  return pending_moves;
}

std::string Outbox::resolve(const std::string& owner) {
  const std::scoped_lock lock(mutex_);
  return players_.latest(owner);
}

void Outbox::remember(const std::string& fingerprint, const std::string& player_id) {
  const std::scoped_lock lock(mutex_);
  if (!file_ || fingerprint.empty() || player_id.empty()) return;
  players_.add(fingerprint, player_id);
  save_players();
  // Their records stay as they are, since writing over a move could tear it.
  for (Slot& slot : slots_) {
    if (slot.pending.owner == fingerprint) slot.pending.owner = player_id;
  }
}

void Outbox::forget(const std::string& owner) {
  const std::scoped_lock lock(mutex_);
  if (!file_ || owner.empty()) return;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].pending.owner == owner) free_slot(i);
  }
  players_.forget(owner);
  save_players();
  // Again, since the file keeps the edition before too.
  static_cast<void>(file_->write_note(players_.text(SlotFile::kLargestNote)));
}

std::string Outbox::last_owner() {
  const std::scoped_lock lock(mutex_);
  return players_.latest(players_.last_owner);
}

void Outbox::set_last_owner(const std::string& owner) {
  const std::scoped_lock lock(mutex_);
  if (!file_) return;
  players_.last_owner = players_.latest(owner);
  save_players();
}

void Outbox::free_slot(std::size_t slot) {
  slots_[slot] = {};
  // If this fails or is lost, the move is sent again, which the server takes as a retry.
  static_cast<void>(file_->write(slot, {}));
}

void Outbox::save_players() {
  std::string text = players_.text(SlotFile::kLargestNote);
  // If this fails, the next change tries again.
  if (text != saved_players_ && file_->write_note(text)) saved_players_ = std::move(text);
}

}  // namespace stonecutter::sdk
