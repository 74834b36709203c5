#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "evidence/receipt.h"
#include "evidence/verify/export_reader.h"

namespace stonecutter::evidence {

struct ExportReport {
  // The numbers are stonecutter-verify's exit status.
  enum class Conclusion : std::uint8_t { kHolds = 0, kFails = 1, kUnreadable = 2 };

  Conclusion conclusion = Conclusion::kHolds;
  // The first thing that is wrong. Each of the three numbers is 0 where it does not apply.
  std::string problem;
  std::int64_t line = 0;
  int rank = 0;
  int turn = 0;

  std::string board;
  std::string as_of;
  bool final = false;
  bool signature_holds = false;
  int entries = 0;
  std::int64_t moves = 0;
  int omissions = 0;
  std::string about_receipt;  // What became of the receipt's run, if that is no failure.
};

struct ExportCheck {
  std::vector<const ExportReader*> games;  // A custom one may come in several versions.
  const KeySet* keys;
  std::optional<Receipt> receipt;
  // Calls `work` for each index below a count, on as many threads as it likes.
  std::function<void(std::size_t, const std::function<void(std::size_t)>&)> for_each;
  std::function<void(std::size_t)> on_bytes_read;
};

// Checks an exported board from its first line to its signature, holding two batches of lines at
// a time. docs/verification.md lists what is checked.
ExportReport check_export(std::istream& file, const ExportCheck& check);

}  // namespace stonecutter::evidence
