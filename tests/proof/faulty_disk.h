#pragma once

#include <cstdint>

#include "levels/random.h"

// SQLite's files in this process go through a VFS that can fail, for as long as a FaultyDisk lives.
namespace stonecutter::test {

class FaultyDisk {
 public:
  enum class Fault : std::uint8_t {
    kNone,
    kFull,
    kWriteErrors,
    kSyncErrors,  // As on Linux, what was to be synced never will be.
    kReadErrors,
    kFalseSyncs,  // It says that it has synced, and has not.
    kStalled,     // A sync waits until the fault is changed.
    // These two spare the WAL.
    kDatabaseSyncErrors,
    kDatabaseStalled
  };

  FaultyDisk();
  ~FaultyDisk();
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;

  static void set(Fault fault);
  static bool is_holding_a_sync();

  // The power goes in the middle of the next sync. Of what had not been synced, each sector has
  // reached the disk with the chance given, and nothing more does. Returns the sectors lost.
  static int cut_power(levels::Random random, double chance);
  // Once the files are closed: puts them back as the disk has them.
  static void restore_power();
};

}  // namespace stonecutter::test
