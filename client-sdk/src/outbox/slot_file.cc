#include "slot_file.h"

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace stonecutter::sdk {
namespace {

// The first page holds this, and each later one a slot: a checksum, a size and a record. After
// those, each slot has a second place, for a record that is too large for a page. The note
// takes turns between two places at the end of the first page, behind the number of its edition.
constexpr std::string_view kSignature = "stonecutter outbox 1\n";
constexpr std::size_t kSlotHead = 8;
constexpr std::size_t kPage = 4'096;
constexpr std::size_t kLargePlace = kSlotHead + SlotFile::kLargestRecord;
constexpr std::size_t kEditionSize = 8;
constexpr std::size_t kNotePlace = kSlotHead + kEditionSize + SlotFile::kLargestNote;

std::size_t note_place_of(std::uint64_t edition) {
  return kPage - (edition % 2 == 0 ? kNotePlace : 2 * kNotePlace);
}
std::size_t page_of(std::size_t slot) { return (slot + 1) * kPage; }
std::size_t large_place_of(std::size_t slot) {
  return page_of(SlotFile::kSlots) + (slot * kLargePlace);
}

// These four are all that the SDK asks of POSIX.
std::FILE* open_file(const std::string& path) {
  const int file = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return file < 0 ? nullptr : fdopen(file, "r+b");
}
bool lock_file(std::FILE* file) { return flock(fileno(file), LOCK_EX | LOCK_NB) == 0; }
bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }
void sync_folder_of(const std::string& path) {
  const auto name = std::filesystem::path(path).parent_path() / ".";
  if (const int folder = ::open(name.c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    fsync(folder);
    ::close(folder);
  }
}

std::string last_error() { return std::generic_category().message(errno); }

std::uint32_t checksum(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

std::string record_in(std::string_view page) {
  if (page.size() < kSlotHead) return {};
  const auto* head = reinterpret_cast<const unsigned char*>(page.data());
  const auto record = page.substr(kSlotHead, boost::endian::load_little_u32(head + 4));
  return checksum(record) == boost::endian::load_little_u32(head) ? std::string(record) : "";
}

}  // namespace

Result<SlotFile> SlotFile::open(const std::string& path) {
  SlotFile slots(path);
  slots.file_.reset(open_file(path));
  std::FILE* file = slots.file_.get();
  if (file == nullptr || std::setvbuf(file, nullptr, _IONBF, 0) != 0)
    return slots.failure("cannot be opened: " + last_error());
  if (!lock_file(file)) return slots.failure("is in use by another client");
  std::string start(kSignature.size(), '\0');
  start.resize(std::fread(start.data(), 1, start.size(), file));
  if (start == kSignature) return slots;
  if (!kSignature.starts_with(start)) return slots.failure("holds something else");
  const auto made = slots.put(0, std::string(kSignature)).and_then([&] { return slots.sync(); });
  if (!made) return tl::unexpected(made.error());
  sync_folder_of(path);
  return slots;
}

Result<std::vector<std::string>> SlotFile::read() {
  std::vector<std::string> records;
  for (std::size_t slot = 0; slot < kSlots; ++slot) {
    auto record = record_at(page_of(slot), kPage);
    if (record && record->empty()) record = record_at(large_place_of(slot), kLargePlace);
    if (!record) return tl::unexpected(record.error());
    is_large_[slot] = kSlotHead + record->size() > kPage;
    records.push_back(std::move(*record));
  }
  return records;
}

Result<std::string> SlotFile::record_at(std::size_t offset, std::size_t room) {
  const bool sought = std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) == 0;
  std::string place(room, '\0');
  place.resize(std::fread(place.data(), 1, place.size(), file_.get()));
  if (!sought || std::ferror(file_.get()) != 0) return failure("cannot be read: " + last_error());
  return record_in(place);
}

Result<void> SlotFile::write(std::size_t slot, const std::string& record) {
  if (!record.empty()) is_large_[slot] = kSlotHead + record.size() > kPage;
  return is_large_[slot] ? put_record(large_place_of(slot), kLargePlace, record)
                         : put_record(page_of(slot), kPage, record);
}

Result<std::string> SlotFile::read_note() {
  std::string note;
  for (const unsigned turn : {0U, 1U}) {
    const auto record = record_at(note_place_of(turn), kNotePlace);
    if (!record) return tl::unexpected(record.error());
    if (record->size() < kEditionSize) continue;
    const auto edition =
        boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(record->data()));
    if (edition < note_edition_) continue;
    note_edition_ = edition;
    note = record->substr(kEditionSize);
  }
  return note;
}

Result<void> SlotFile::write_note(const std::string& note) {
  const std::uint64_t edition = note_edition_ + 1;
  std::string record = std::string(kEditionSize, '\0') + note.substr(0, kLargestNote);
  boost::endian::store_little_u64(reinterpret_cast<unsigned char*>(record.data()), edition);
  return put_record(note_place_of(edition), kNotePlace, record).map([&] {
    note_edition_ = edition;
  });
}

Result<void> SlotFile::put_record(std::size_t offset, std::size_t room, const std::string& record) {
  std::string place = std::string(kSlotHead, '\0') + record;
  auto* head = reinterpret_cast<unsigned char*>(place.data());
  boost::endian::store_little_u32(head, checksum(record));
  boost::endian::store_little_u32(head + 4, static_cast<std::uint32_t>(record.size()));
  place.resize(room);
  return put(offset, place);
}

Result<void> SlotFile::sync() const {
  if (!sync_file(file_.get())) return failure("cannot be written: " + last_error());
  return {};
}

Result<void> SlotFile::put(std::size_t offset, const std::string& bytes) {
  if (std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) != 0 ||
      std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    return failure("cannot be written: " + last_error());
  return {};
}

tl::unexpected<Error> SlotFile::failure(const std::string& problem) const {
  return tl::unexpected(Error{v1::CODE_FAILED_PRECONDITION, "the outbox " + path_ + " " + problem});
}

}  // namespace stonecutter::sdk
