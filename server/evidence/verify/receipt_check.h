#pragma once

#include <string>

#include <tl/expected.hpp>

#include "evidence/receipt.h"
#include "evidence/verify/entry_check.h"

namespace stonecutter::evidence {

// Follows an export, to see whether it does justice to one player's receipt.
class ReceiptCheck {
 public:
  explicit ReceiptCheck(Receipt receipt) : receipt_(std::move(receipt)) {}

  // An entry that holds.
  void see(const ReplayedEntry& replayed);
  void see(const v1::ExportOmission& omission);

  // What became of the run. The error is what the board has to answer for.
  [[nodiscard]] tl::expected<std::string, std::string> conclude(const BoardTerms& terms,
                                                                Time as_of) const;

  // Whether the receipt is of a run that could be on this board at all.
  [[nodiscard]] bool concerns(const BoardTerms& terms) const;

 private:
  Receipt receipt_;
  v1::Entry listed_;
  bool moves_differ_ = false;
  v1::OmissionReason omitted_ = v1::OMISSION_REASON_UNSPECIFIED;
};

}  // namespace stonecutter::evidence
