#include "evidence/verify/receipt_check.h"

#include <fmt/core.h>

#include "evidence/places.h"

namespace stonecutter::evidence {

void ReceiptCheck::see(const ReplayedEntry& replayed) {
  if (parse_id(replayed.entry.player_id()) != receipt_.player) return;
  listed_ = replayed.entry;
  if (parse_id(listed_.run_id()) != receipt_.run) return;
  // A race's receipt is of the whole run.
  if (receipt_.race != kNoId || replayed.moves == 0) {
    moves_differ_ = replayed.head_after(replayed.moves) != receipt_.chain;
    return;
  }
  // A receipt of a move made after the export cannot be compared.
  const std::int64_t index = std::int64_t{receipt_.turn} - replayed.first_turn;
  moves_differ_ =
      index < 0 || (index < replayed.moves && replayed.head_after(index + 1) != receipt_.chain);
}

void ReceiptCheck::see(const v1::ExportOmission& omission) {
  if (parse_id(omission.run_id()) == receipt_.run) omitted_ = omission.reason();
}

bool ReceiptCheck::concerns(const BoardTerms& terms) const {
  const Board& board = terms.board;
  if (board.kind == BoardKind::kPlaylist) return receipt_.board == board.name;
  // In format 2, a board outlasts its game's versions.
  const bool of_its_rules = export_format_of(terms.game(), board.mode) > 1 ||
                            receipt_.rules_version == terms.game().version();
  return receipt_.game == terms.game().name() && of_its_rules && receipt_.mode == board.mode &&
         receipt_.race == board.race && board.holds(receipt_.time);
}

tl::expected<std::string, std::string> ReceiptCheck::conclude(const BoardTerms& terms,
                                                              Time as_of) const {
  const Board& board = terms.board;
  const std::string run = format_id(receipt_.run);
  const int score = board.kind == BoardKind::kWeekly ? receipt_.week_score : receipt_.score;
  if (moves_differ_)
    return tl::unexpected(
        fmt::format("the moves of run {} are not those that its receipt was signed for", run));
  if (omitted_ != v1::OMISSION_REASON_UNSPECIFIED) {
    return fmt::format("the board says that it leaves run {} out: {}", run,
                       v1::OmissionReason_Name(omitted_));
  }
  if (receipt_.race != kNoId) {
    const v1::Racer* racer = racer_in(terms.race, receipt_.player);
    if (racer != nullptr && racer->run_id() == run && racer->place() == receipt_.place)
      return fmt::format("its player has place {} in the race, as the receipt says",
                         receipt_.place);
    return tl::unexpected(fmt::format("run {} has place {} by its receipt, but not in the file",
                                      run, receipt_.place));
  }
  if (score == 0) return fmt::format("run {} has no points on this board", run);
  if (listed_.score() >= score)
    return fmt::format("its player has rank {} with {} points, and the receipt is for {}",
                       listed_.rank(), listed_.score(), score);
  if (as_of < receipt_.time + kSettlingTime)
    return fmt::format("it may be newer than the export, which therefore need not count run {}",
                       run);
  return tl::unexpected(
      fmt::format("run {} scored {} by its receipt, but the board gives its player {} and does not "
                  "say that it left the run out",
                  run, score, listed_.rank() == 0 ? "no entry" : std::to_string(listed_.score())));
}

}  // namespace stonecutter::evidence
