#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "stonecutter/error.h"

namespace stonecutter::sdk {

// A file of records in fixed places, each with a checksum. A write that is cut short can spoil only
// its own record, and the file never needs compacting.
class SlotFile {
 public:
  static constexpr std::size_t kSlots = 64;
  // Room for a try of 16 KiB.
  static constexpr std::size_t kLargestRecord = 20'472;
  static constexpr std::size_t kLargestNote = 1'520;

  // Locks the file for as long as this lives. It refuses one that holds anything else.
  static Result<SlotFile> open(const std::string& path);

  // One for each slot: empty if the slot is free or spoilt.
  Result<std::vector<std::string>> read();
  // An empty record frees the slot. What is written outlasts the process.
  Result<void> write(std::size_t slot, const std::string& record);
  // One more record, which is replaced whole or not at all. Read it before writing it.
  Result<std::string> read_note();
  Result<void> write_note(const std::string& note);
  // Makes it outlast the machine too. Another thread may be writing.
  [[nodiscard]] Result<void> sync() const;

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  explicit SlotFile(std::string path) : path_(std::move(path)) {}

  Result<std::string> record_at(std::size_t offset, std::size_t room);
  Result<void> put_record(std::size_t offset, std::size_t room, const std::string& record);
  Result<void> put(std::size_t offset, const std::string& bytes);
  [[nodiscard]] tl::unexpected<Error> failure(const std::string& problem) const;

  std::bitset<kSlots> is_large_;
  std::uint64_t note_edition_ = 0;
  std::string path_;
  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace stonecutter::sdk
