#include <boost/algorithm/string/replace.hpp>

#include "cli/commands/command.h"
#include "cli/support/polling.h"
#include "stonecutter/v1/move_export.pb.h"

namespace stonecutter::cli {
namespace {

class MovesExport final : public Command {
 public:
  std::vector<Flag> flags() override {
    Flag after =
        text_flag("--after", "CURSOR", after_, "Begin after the move that had this cursor");
    // A script's first run has none to give.
    after.set = [this](const std::string& text) { after_ = text; };
    return server_.with_flags(
        {after,
         bare_flag("--follow", follow_,
                   "Go on printing moves as they are made, through restarts of the server"),
         bare_flag("--skip-removed", skip_removed_,
                   "Go on even if --keep-moves has removed moves that were not yet exported")});
  }

  void run() override {
    v1::ExportMovesRequest request;
    request.set_after(after_);
    request.set_skip_removed(skip_removed_);
    for (bool first = true, was_held_back = false;; first = false) {
      // A wrong address is reported at once.
      const auto page =
          page_of(follow_ && !first ? call_through_outage<Page>(server_, kMethod, request)
                                    : server_.call<Page>(kMethod, request));
      print(page);
      if (page.held_back() && !was_held_back)
        std::cerr
            << "stonecutter: later moves wait for a transaction that the database has not ended\n";
      was_held_back = page.held_back();
      request.set_after(page.cursor());
      if (page.has_more()) continue;
      if (!follow_) return;
      pause_between_polls();
    }
  }

 private:
  using Page = v1::ExportMovesResponse;
  static constexpr const char* kMethod = "AdminService/ExportMoves";

  static Page page_of(Result<Page> result) {
    if (result || result.error().field != "after") return must(std::move(result));
    const Error& error = result.error();
    if (error.reason == "INVALID_FIELD") throw UsageError("--after must be the cursor of a move");
    const std::string why = error.message.substr(error.message.find(' '));
    throw std::runtime_error(
        error.reason + ": the cursor" +
        boost::replace_first_copy(why, "set skipRemoved", "pass --skip-removed"));
  }

  // In one write, so that a command which is stopped seldom leaves half a line.
  static void print(const Page& page) {
    std::string lines;
    for (const v1::ExportedMove& move : page.moves()) lines.append(wire::to_json(move)) += '\n';
    if (!(std::cout << lines << std::flush))
      throw std::runtime_error("cannot write to standard output");
  }

  AdminConnection server_;
  std::string after_;
  bool follow_ = false;
  bool skip_removed_ = false;
};

}  // namespace

std::unique_ptr<Command> moves_export() { return std::make_unique<MovesExport>(); }

}  // namespace stonecutter::cli
