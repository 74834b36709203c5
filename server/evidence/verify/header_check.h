#pragma once

#include <span>
#include <string>

#include <tl/expected.hpp>

#include "evidence/verify/entry_check.h"

namespace stonecutter::evidence {

struct HeaderFailure {
  std::string problem;
  // This verifier cannot read the file, which may yet hold.
  bool unreadable = false;
};

// What an export's header holds its entries to. `games` are those that this verifier has.
tl::expected<BoardTerms, HeaderFailure> terms_in(const v1::ExportHeader& header,
                                                 std::span<const ExportReader* const> games);

}  // namespace stonecutter::evidence
