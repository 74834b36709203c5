#pragma once

#include <string>

#include <tl/expected.hpp>

#include "evidence/board.h"
#include "stonecutter/v1/board_export.pb.h"

namespace stonecutter::evidence {

// The board that a playlist's header describes, or what is wrong with that. `named` is its name.
tl::expected<Board, std::string> playlist_board_in(const v1::ExportHeader& header,
                                                   const NamedBoard& named);

}  // namespace stonecutter::evidence
