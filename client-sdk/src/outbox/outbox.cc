#include "outbox.h"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <utility>

namespace stonecutter::sdk {
namespace {

// A line for the number, a line for the player, and the request as binary protobuf.
std::string record_of(const Letter& letter) {
  return std::to_string(letter.number) + '\n' + letter.player_id + '\n' +
         letter.request.SerializeAsString();
}

Letter letter_in(const std::string& record) {
  const std::size_t first = record.find('\n');
  const std::size_t second = record.find('\n', first + 1);
  Letter letter;
  if (second == std::string::npos || !letter.request.ParseFromString(record.substr(second + 1)))
    return {};
  std::from_chars(record.data(), record.data() + first, letter.number);
  letter.player_id = record.substr(first + 1, second - first - 1);
  return letter;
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
      last_number_ = std::max(last_number_, slots_.back().letter.number);
    }
    file_ = std::make_shared<SlotFile>(std::move(*file));
  });
}

void Outbox::close() {
  const std::scoped_lock lock(mutex_);
  file_.reset();
  slots_.clear();
}

Result<Letter> Outbox::add(const std::string& player_id, const v1::SubmitMoveRequest& request,
                           const Claim& claim) {
  const std::scoped_lock lock(mutex_);
  if (!file_ || player_id.empty()) return Letter{0, player_id, request};
  const std::string bytes = request.SerializeAsString();
  auto slot = std::ranges::find_if(slots_, [&](const Slot& kept) {
    return kept.letter.player_id == player_id && kept.letter.request.SerializeAsString() == bytes;
  });
  if (slot == slots_.end()) {
    Letter letter{++last_number_, player_id, request};
    const std::string record = record_of(letter);
    if (record.size() > SlotFile::kLargestRecord) {
      return tl::unexpected(
          Error{v1::CODE_INVALID_ARGUMENT, "the move is larger than any that the rules allow"});
    }
    slot = std::ranges::find_if(slots_, [](const Slot& kept) { return kept.letter.number == 0; });
    if (slot == slots_.end()) {
      return tl::unexpected(Error{v1::CODE_RESOURCE_EXHAUSTED,
                                  "the outbox is full with " + std::to_string(SlotFile::kSlots) +
                                      " moves; call flush_outbox"});
    }
    const auto written = file_->write(static_cast<std::size_t>(slot - slots_.begin()), record);
    if (!written) return tl::unexpected(written.error());
    slot->letter = std::move(letter);
  }
  slot->claim = claim;
  return slot->letter;
}

Result<void> Outbox::sync() {
  std::unique_lock lock(mutex_);
  const auto file = file_;
  // The game's thread must not wait for the disk to add its next move.
  lock.unlock();
  return file ? file->sync() : Result<void>();
}

void Outbox::remove(const Letter& letter) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (letter.number == 0 || slots_[i].letter.number != letter.number) continue;
    slots_[i] = {};
    // If this fails or is lost, the move is sent again, which the server takes as a retry.
    static_cast<void>(file_->write(i, {}));
  }
}

std::vector<Letter> Outbox::unclaimed(const std::string& player_id) {
  const std::scoped_lock lock(mutex_);
  std::vector<Letter> letters;
  for (const auto& [letter, claim] : slots_) {
    if (letter.number != 0 && letter.player_id == player_id && claim.expired())
      letters.push_back(letter);
  }
  std::ranges::sort(letters, {}, &Letter::number);
  return letters;
}

}  // namespace stonecutter::sdk
