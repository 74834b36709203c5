#include "service/boards/export_writer.h"

#include <algorithm>
#include <utility>

#include "evidence/receipt.h"
#include "evidence/verify/level_check.h"
#include "service/boards/messages.h"
#include "service/limits.h"
#include "service/playlists/messages.h"
#include "wire/codec/json.h"

namespace stonecutter::service {

std::string ExportWriter::header(const evidence::BoardTerms& terms, const std::string& issuer,
                                 Time as_of, const Playlist* playlist) {
  v1::ExportLine line;
  v1::ExportHeader& header = *line.mutable_header();
  header.set_format_version(evidence::export_format_of(terms.game(), terms.board.mode));
  header.set_rules_version(terms.game().version());
  header.set_issuer(issuer);
  *header.mutable_board() = to_message(terms.board, terms.game().name(), as_of);
  *header.mutable_as_of() = timestamp_of(as_of);
  if (terms.board.kind == BoardKind::kRace) {
    *header.mutable_race() = terms.race;
  } else {
    header.mutable_level_ids()->Add(terms.level_ids.begin(), terms.level_ids.end());
  }
  if (playlist != nullptr) *header.mutable_playlist() = to_export(*playlist);
  // Its released verifier refuses a member that it does not know.
  if (header.format_version() == 1) {
    header.mutable_board()->clear_game_name();
    if (header.has_race()) header.mutable_race()->clear_game_name();
  }
  return text_of(line);
}

std::string ExportWriter::entry(v1::ExportEntry entry) {
  players_.push_back(parse_id(entry.entry().player_id()));
  std::string text;
  v1::ExportLine line;
  for (v1::Level& level : std::exchange(*entry.mutable_levels(), {})) {
    if (shared_levels_.contains(level.id())) continue;
    if (shared_levels_.size() == evidence::SharedLevels::kMost) {
      *entry.add_levels() = std::move(level);
      continue;
    }
    shared_levels_.insert(level.id());
    *line.mutable_level() = std::move(level);
    text += text_of(line);
  }
  for (v1::PastMove& past : *entry.mutable_moves()) {
    if (past.outcome().played().SerializeAsString() == past.move().SerializeAsString())
      past.mutable_outcome()->clear_played();
  }
  *line.mutable_entry() = std::move(entry);
  return text + text_of(line);
}

std::optional<std::string> ExportWriter::more_player_ids() {
  if (listed_ == players_.size()) return std::nullopt;
  if (listed_ == 0) std::ranges::sort(players_);
  v1::ExportLine line;
  while (listed_ < players_.size() && line.player_ids().ids_size() < kIdsPerExportLine)
    line.mutable_player_ids()->add_ids(format_id(players_[listed_++]));
  return text_of(line);
}

std::string ExportWriter::omissions(const std::vector<Omission>& some) {
  std::string text;
  v1::ExportLine line;
  for (const auto [run, reason] : some) {
    line.mutable_omission()->set_run_id(format_id(run));
    line.mutable_omission()->set_reason(static_cast<v1::OmissionReason>(reason));
    text += text_of(line);
  }
  return text;
}

std::string ExportWriter::signature(const evidence::SigningKey& key) {
  v1::ExportLine line;
  line.set_signature(evidence::sign_export(digest_.finish(), key));
  return text_of(line);
}

std::string ExportWriter::text_of(const v1::ExportLine& line) {
  std::string text = wire::to_json(line) + "\n";
  digest_.add(text);
  return text;
}

}  // namespace stonecutter::service
