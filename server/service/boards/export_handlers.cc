#include "service/boards/export_handlers.h"

#include "service/boards/messages.h"
#include "service/limits.h"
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
    : context_(context), evidence_(&evidence), issuer_(std::move(issuer)) {}

Task<> ExportHandlers::export_board(const Caller& caller, const v1::ExportBoardRequest& request,
                                    const Send& send) {
  // Taken before the board is read, so that whatever was acknowledged by then is on it.
  const Time as_of = context_.clock.now();
  const FoundBoard board = board_named(request.board(), context_, as_of);
  co_await evidence_->require_public(board, as_of);
  const Shares::Place slot(slots_, caller.source, *caller.interruption);
  BoardEvidence::Contents contents = co_await evidence_->contents(caller, board);

  ExportWriter writer;
  Parts parts(send);
  co_await parts.add(writer.header(contents.terms, issuer_, as_of, board.playlist.get()));
  for (std::string lines;
       !(lines = co_await context_.bulk.run(caller, next_entries(contents, writer))).empty();)
    co_await parts.add(std::move(lines));
  contents.snapshot.reset();
  while (const auto line =
             co_await context_.bulk.compute(caller, [&] { return writer.more_player_ids(); }))
    co_await parts.add(*line);
  for (std::vector<Omission> some; !(some = co_await contents.omissions.next()).empty();)
    co_await parts.add(
        co_await context_.bulk.compute(caller, [&] { return writer.omissions(some); }));
  co_await parts.add(co_await context_.bulk.compute(
      caller, [&] { return writer.signature(context_.keys.signing_key()); }));
  co_await parts.finish();
}

// Entries are not played again here: it is for the verifier to say that one fails.
Task<std::string> ExportHandlers::next_entries(BoardEvidence::Contents& contents,
                                               ExportWriter& writer) {
  std::string lines;
  for (int tried = 0;
       lines.empty() || (tried < kEntriesExportedInSlice && lines.size() < kExportPartSize);
       ++tried) {
    const auto standing = contents.next();
    if (!standing) break;
    if (auto entry = co_await evidence_->entry_of(contents.board, *standing, writer.entries())) {
      lines += writer.entry(std::move(*entry));
    } else {
      contents.omissions.add({standing->run, OmissionReason::kDeleted});
    }
  }
  co_return lines;
}

}  // namespace stonecutter::service
