#include "service/boards/export_handlers.h"

#include "service/boards/export_writer.h"
#include "service/boards/messages.h"
#include "service/limits.h"
#include "service/support/permit.h"
#include "wire/text_file.h"

namespace stonecutter::service {
namespace {

// Sends text in parts of one size.
class Parts {
 public:
  explicit Parts(const Send& send) : send_(&send) {}

  Task<> add(std::string text) {
    unsent_ += text;
    while (unsent_.size() >= kExportPartSize) co_await send_part();
  }

  Task<> finish() {
    while (!unsent_.empty()) co_await send_part();
  }

 private:
  // A long run's line would be more than a gRPC client takes at once. No part ends inside a
  // character.
  Task<> send_part() {
    const std::size_t size = wire::character_boundary(unsent_, kExportPartSize);
    v1::ExportBoardResponse part;
    part.set_text(unsent_.substr(0, size));
    unsent_.erase(0, size);
    co_await (*send_)(part);
  }

  const Send* send_;
  std::string unsent_;
};

}  // namespace

ExportHandlers::ExportHandlers(const HandlerContext& context, BoardEvidence& evidence,
                               std::string issuer)
    : context_(context),
      evidence_(&evidence),
      issuer_(std::move(issuer)),
      free_permits_(kMostExportsAtOnce) {}

Task<> ExportHandlers::export_board(const Caller&, const v1::ExportBoardRequest& request,
                                    const Send& send) {
  // Taken before the board is read, so that whatever was acknowledged by then is on it.
  const Time as_of = context_.clock.now();
  const BoardId board = board_named(request.board(), context_.games, as_of);
  co_await evidence_->require_public(board, as_of);
  const Permit permit(free_permits_);
  BoardEvidence::Contents contents = co_await evidence_->contents(board);

  ExportWriter writer;
  Parts parts(send);
  co_await parts.add(writer.header(contents.terms, issuer_, as_of));
  std::size_t place = 0;
  for (const Standing& standing : contents.standings) {
    // Entries are not played again here: it is for the verifier to say that one fails.
    if (auto entry = co_await evidence_->entry_of(board, standing, place)) {
      ++place;
      co_await parts.add(writer.entry(std::move(*entry)));
    } else {
      contents.omissions.push_back({standing.run, OmissionReason::kDeleted});
    }
  }
  while (const auto line = writer.more_player_ids()) co_await parts.add(*line);
  for (const Omission omission : contents.omissions) co_await parts.add(writer.omission(omission));
  co_await parts.add(writer.signature(context_.keys.signing_key()));
  co_await parts.finish();
}

}  // namespace stonecutter::service
