#pragma once

#include "support/exports.h"
#include "support/programs.h"
#include "support/sums_game.h"
#include "support/test_server.h"

namespace stonecutter::test {

// A server with the game of sums from a program, and ways to play it through the SDK.
class Studio {
 protected:
  explicit Studio(Protocol spoken = Protocol::kHttp, const std::string& options = {})
      : protocol(spoken), server([&](cli::ServerOptions& own) {
          own.programs = {{sums_program(folder, options)},
                          {.judge_milliseconds = 30'000, .judges = 1}};
        }) {}

  void deploy(const std::string& options) {
    server.restart([&] { server.options().programs.files = {sums_program(folder, options)}; });
  }

  Result<v1::ImportLevelsResponse> import_sums(int first, int count, bool reserve = false) const {
    v1::ImportLevelsRequest request;
    request.set_reserve(reserve);
    for (int sum = first; sum < first + count; ++sum) {
      v1::Level& level = *request.add_levels();
      level.mutable_custom()->set_game_name("sums");
      level.mutable_custom()->set_text(std::to_string(sum));
      *level.mutable_solution() = custom_move(SumsGame::solution_of(std::to_string(sum)));
      level.set_difficulty(100);
    }
    return server.admin<v1::ImportLevelsResponse>("ImportLevels", request, protocol);
  }

  [[nodiscard]] Client as(const std::string& name) const { return server.player(protocol, name); }
  [[nodiscard]] v1::Progress progress(const std::string& name = "amy") const {
    return ok(as(name).get_current_level("sums", mode));
  }
  Result<v1::SubmitMoveResponse> submit(const std::string& text,
                                        const std::string& name = "amy") const {
    return as(name).submit_move("sums", progress(name).turn(), custom_move(text), mode);
  }
  void win(const std::string& name = "amy") const {
    const std::string solution = SumsGame::solution_of(progress(name).level().custom().text());
    EXPECT_TRUE(ok(submit(solution, name)).outcome().won());
  }

  [[nodiscard]] v1::GameStock stock() const { return server.catalogue_stats().games(2); }

  [[nodiscard]] std::string exported(const std::string& board = "sums.all-time") const {
    return ok(export_text(server.visitor(protocol), board));
  }

  TempFolder folder;
  Protocol protocol;
  v1::Mode mode = v1::MODE_ENDLESS;
  TestServer server;
};

}  // namespace stonecutter::test
