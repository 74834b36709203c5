// The commands under `board`.
#include <climits>

#include "cli/commands/command.h"
#include "cli/support/polling.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "stonecutter/v1/leaderboard_service.pb.h"
#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

Flag board_flag(std::string& target) {
  return required(text_flag("BOARD", "", target,
                            "Such as GAME.all-time, GAME.daily.2026-12-25 or GAME.playlist.NAME"));
}

class BoardList final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({game_name_flag(game_, "Only this game's")});
  }

  void run() override {
    v1::ListBoardsRequest request;
    if (!game_.empty()) wire::ask_for_game(request, game_);
    server_.for_each_page<v1::ListBoardsResponse>(
        "LeaderboardService/ListBoards", request,
        [](const auto& page) { print_lines(page.boards()); });
  }

 private:
  AdminConnection server_;
  std::string game_;
};

class BoardExport final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({board_flag(*request_.mutable_board())});
  }

  void run() override {
    must(server_.stream<v1::ExportBoardResponse>(
        "LeaderboardService/ExportBoard", request_,
        [](const auto& part) { std::cout << part.text(); }));
  }

 private:
  AdminConnection server_;
  v1::ExportBoardRequest request_;
};

class BoardVerify final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags({board_flag(*request_.mutable_board()),
                               bare_flag("--void", void_, "Void the runs that fail")});
  }

  void run() override {
    request_.set_void_failures(void_);
    const auto response =
        must(server_.call<v1::VerifyBoardResponse>("AdminService/VerifyBoard", request_));
    std::cout << wire::to_json(response) << '\n';
    if (response.unchecked_count() > 0) {
      std::cerr << response.unchecked_count() << " of the entries were not checked ("
                << response.unchecked_reason()
                << "); stonecutter-verify takes several versions of a game\n";
    }
    if (response.failure_count() == 0) return;
    throw std::runtime_error(std::to_string(response.failure_count()) + " of the entries failed" +
                             (void_ ? " and were voided; verify it again" : ""));
  }

 private:
  AdminConnection server_;
  v1::VerifyBoardRequest request_;
  bool void_ = false;
};

class BoardResults final : public Command {
 public:
  std::vector<Flag> flags() override {
    Flag top = number_flag("--top", top_, 1, INT_MAX, "Only so many of the best");
    top.initial.clear();
    return server_.with_flags(
        {board_flag(*request_.mutable_board()), top,
         bare_flag("--wait", wait_,
                   "Wait until the board is final, and fair play has seen its last move")});
  }

  void run() override {
    request_.set_page_size(top_);
    Page page = must(server_.call<Page>(kMethod, request_));
    // At midnight, GAME.daily becomes another board.
    request_.set_board(page.board().name());
    if (wait_ && !page.board().has_end_time())
      throw UsageError("--wait needs a board that ends, and " + request_.board() + " never does");
    if (!page.settled())
      std::cerr << request_.board()
                << (wait_ ? " is not final yet; waiting\n"
                          : " is not final, so these may change\n");
    while (wait_ && !page.settled()) {
      pause_between_polls();
      page = must(call_through_outage<Page>(server_, kMethod, request_));
    }
    for (int left = top_;; page = must(server_.call<Page>(kMethod, request_))) {
      print_lines(page.results());
      left -= page.results_size();
      if (left == 0 || page.next_page_token().empty()) return;
      request_.set_page_size(left);
      request_.set_page_token(page.next_page_token());
    }
  }

 private:
  using Page = v1::ListBoardResultsResponse;
  static constexpr const char* kMethod = "AdminService/ListBoardResults";

  AdminConnection server_;
  v1::ListBoardResultsRequest request_;
  int top_ = INT_MAX;
  bool wait_ = false;
};

}  // namespace

std::unique_ptr<Command> board_results() { return std::make_unique<BoardResults>(); }
std::unique_ptr<Command> board_list() { return std::make_unique<BoardList>(); }
std::unique_ptr<Command> board_export() { return std::make_unique<BoardExport>(); }
std::unique_ptr<Command> board_verify() { return std::make_unique<BoardVerify>(); }

}  // namespace stonecutter::cli
