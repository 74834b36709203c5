#pragma once

#include <string_view>

namespace stonecutter::store {

// The little SQL that the databases do not share. Most of it is how a player's moves are found.
struct Dialect {
  // Begins a transaction whose reads all see one moment.
  std::string_view begin_snapshot;
  // Goes after "runs", so that the small index of the runs that do not count is used.
  std::string_view among_uncounted;
  // Takes the player, game, mode, turn, run, level, tries, move, outcome and time, and the batch's
  // `number_for_move`. Adds the move if the progress is at that turn.
  std::string_view append_move;
  // Goes at the end of a progress's SET list, right after `append_move`.
  std::string_view link_move;
  // Takes the player, game, mode and a TurnRange. Gives a MoveRecord's columns.
  std::string_view select_moves;
  // Goes after "moves WHERE player = ?1", so that an index finds some if the player has any.
  std::string_view among_indexed_moves;
  // Takes the player and a number, and erases about so many of their moves.
  std::string_view erase_moves;
  // Names the transactions that may have been given a move's number and not yet have ended. Empty
  // if moves are committed in the order of their numbers.
  std::string_view select_move_writers;
  // Each ends a condition on levels: those whose `retired` is ?3, in order from the number ?4.
  std::string_view older_levels;
  std::string_view newer_levels;
  // Whether moves are found by links, which lead back from bookmarks.
  bool links_moves = false;
};

}  // namespace stonecutter::store
