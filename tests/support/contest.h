#pragma once

#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "evidence/verify/export_check.h"
#include "support/test_server.h"

namespace stonecutter::test {

// A server with one level of each game, so that every first-try win scores the same.
class Contest : public OverBothProtocols {
 protected:
  explicit Contest(const std::function<void(cli::ServerOptions&)>& configure = {});

  // Each of these plays as the player of that name, who is created on first use.
  v1::SubmitMoveResponse play(const std::string& name, const v1::Move& move, int times = 1);
  v1::Progress win(const std::string& name, int times = 1);
  void start_over(const std::string& name);
  v1::Progress progress(const std::string& name);
  v1::Run latest_run(const std::string& name);
  std::string id_of(const std::string& name);

  [[nodiscard]] Client visitor() const { return server.visitor(GetParam()); }
  [[nodiscard]] Result<v1::ListEntriesResponse> entries(const std::string& board,
                                                        const std::string& json = "{}") const;
  // Such as "1:zed 2:amy".
  [[nodiscard]] std::string ranks(const std::string& board = "birds.all-time",
                                  const std::string& json = "{}") const;
  [[nodiscard]] Result<std::string> exported(const std::string& board = "birds.all-time") const;
  [[nodiscard]] std::string published_keys() const;

  [[nodiscard]] evidence::ExportReport verified(const std::string& file,
                                                const std::string& receipt = {}) const;
  // The export after a change: with its old signature, or signed again as a dishonest server could.
  // So that line N is entry N, the levels' lines are held in the header's `following`.
  using Lines = std::vector<nlohmann::ordered_json>;
  [[nodiscard]] std::string changed(const std::string& file,
                                    const std::function<void(Lines&)>& change,
                                    bool sign_again) const;

  // The methods whose reply shows an outsider the level or its solution, when each is sent its most
  // prying request. `requests` replaces some of those.
  std::set<std::string> revealing(const v1::Level& secret, const std::string& run,
                                  const std::string& board,
                                  std::map<std::string, std::string> requests = {});

  // Calls a method of AdminService whose reply does not matter.
  template <typename Request>
  std::string moderate(const std::string& method, const std::string& field, const std::string& id,
                       const std::string& json = "{}") {
    auto request = parse<Request>(json);
    request.MergeFrom(parse<Request>("{\"" + field + "\": \"" + id + "\"}"));
    return refusal(server.admin<v1::VoidRunResponse>(method, request, GetParam()));
  }

  TestServer server;
  v1::Game game = v1::GAME_BIRDS;
  v1::Mode mode = v1::MODE_ENDLESS;
};

std::string ranks_in(const v1::ListEntriesResponse& page);

}  // namespace stonecutter::test
