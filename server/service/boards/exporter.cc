#include "service/boards/exporter.h"

#include <algorithm>

#include "evidence/crypto.h"
#include "evidence/receipt.h"
#include "service/boards/messages.h"
#include "service/support/slot.h"
#include "wire/codec/json.h"

namespace stonecutter::service {
namespace {

// Each holds a copy of its board in memory.
constexpr int kMostAtOnce = 4;
constexpr std::size_t kPartSize = std::size_t{64} << 10;
constexpr int kIdsPerLine = 1'000;

// Sends lines in parts, and signs them at the end.
class SignedLines {
 public:
  explicit SignedLines(const Send& send) : send_(&send) {}

  Task<> add(const v1::ExportLine& line) {
    const std::string text = wire::to_json(line) + "\n";
    digest_.add(text);
    unsent_ += text;
    while (unsent_.size() >= kPartSize) co_await send_part();
  }

  Task<> finish(const evidence::SigningKey& key) {
    v1::ExportLine line;
    line.set_signature(evidence::sign_export(digest_.finish(), key));
    unsent_ += wire::to_json(line) + "\n";
    while (!unsent_.empty()) co_await send_part();
  }

 private:
  // A long run's line would be more than a gRPC client takes at once. No part ends inside a
  // character.
  Task<> send_part() {
    std::size_t size = std::min(kPartSize, unsent_.size());
    while ((unsent_[size] & 0xc0) == 0x80) --size;
    v1::ExportBoardResponse part;
    part.set_text(unsent_.substr(0, size));
    unsent_.erase(0, size);
    co_await (*send_)(part);
  }

  const Send* send_;
  evidence::Sha256 digest_;
  std::string unsent_;
};

Task<> add_player_ids(std::vector<Id> players, SignedLines& lines) {
  std::ranges::sort(players);
  v1::ExportLine line;
  for (const Id player : players) {
    line.mutable_player_ids()->add_ids(format_id(player));
    if (line.player_ids().ids_size() == kIdsPerLine || player == players.back())
      co_await lines.add(std::exchange(line, {}));
  }
}

}  // namespace

Exporter::Exporter(const Shared& shared, Archive& archive, std::string issuer)
    : shared_(shared), archive_(&archive), issuer_(std::move(issuer)), room_(kMostAtOnce) {}

Task<> Exporter::export_board(const Caller&, const v1::ExportBoardRequest& request,
                              const Send& send) {
  // Taken before the board is read, so that whatever was acknowledged by then is on it.
  const Time as_of = shared_.clock.now();
  const BoardId board = board_named(request.board(), as_of);
  co_await archive_->require_public(board, as_of);
  const Slot slot(room_);
  Archive::Contents contents = co_await archive_->contents(board);

  SignedLines lines(send);
  v1::ExportLine line;
  v1::ExportHeader& header = *line.mutable_header();
  header.set_format_version(evidence::kExportFormat);
  header.set_rules_version(rules::kRulesVersion);
  header.set_issuer(issuer_);
  *header.mutable_board() = to_message(board, as_of);
  *header.mutable_as_of() = timestamp_of(as_of);
  if (board.kind == BoardId::Kind::kRace) {
    *header.mutable_race() = contents.terms.race;
  } else {
    header.mutable_level_ids()->Add(contents.terms.level_ids.begin(),
                                    contents.terms.level_ids.end());
  }
  co_await lines.add(line);

  std::vector<Id> players;
  for (const Standing& standing : contents.standings) {
    // An entry that fails is written all the same: it is for the verifier to say so.
    if (auto found = co_await archive_->evidence_for(contents, standing, players.size())) {
      players.push_back(standing.player);
      *line.mutable_entry() = std::move(found->entry);
      co_await lines.add(line);
    } else {
      contents.omissions.push_back({standing.run, OmissionReason::kDeleted});
    }
  }
  co_await add_player_ids(std::move(players), lines);
  for (const auto [run, reason] : contents.omissions) {
    line.mutable_omission()->set_run_id(format_id(run));
    line.mutable_omission()->set_reason(static_cast<v1::OmissionReason>(reason));
    co_await lines.add(line);
  }
  co_await lines.finish(shared_.keys.signing_key());
}

}  // namespace stonecutter::service
