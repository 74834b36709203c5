#pragma once

#include <vector>

#include "service/views/handler_context.h"

// From what an operator asks for to a playlist. Each of these throws a Refusal that names the field
// at fault, within "playlist".
namespace stonecutter::service {

// A playlist that has not been saved.
struct DraftPlaylist {
  Playlist playlist;
  std::vector<LevelRecord> levels;  // Of a fixed list.
};

// With its defaults filled in, as the next revision of `old`, which is null for a new one. It is
// valid in itself, but its levels may not be free to take.
Task<DraftPlaylist> draft_playlist(const HandlerContext& context, LevelStore& store,
                                   v1::Playlist given, GameNumber game, const Playlist* old);

void require_valid_in_playlist(const rules::Check& fault);

}  // namespace stonecutter::service
