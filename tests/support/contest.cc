#include "support/contest.h"

#include "evidence/crypto.h"
#include "support/database.h"
#include "support/exports.h"
#include "support/process.h"
#include "support/services.h"

namespace stonecutter::test {

Contest::Contest(const std::function<void(cli::ServerOptions&)>& configure) : server(configure) {
  server.stock(v1::GAME_BIRDS, 1);
  server.stock(v1::GAME_SHAPES, 1);
}

v1::SubmitMoveResponse Contest::play(const std::string& name, const v1::Move& move, int times) {
  while (--times > 0) play(name, move);
  return ok(server.player(GetParam(), name).submit_move(game, progress(name).turn(), move, mode));
}

v1::Progress Contest::win(const std::string& name, int times) {
  while (times-- > 0) EXPECT_TRUE(play(name, server.win(progress(name).level())).outcome().won());
  return progress(name);
}

void Contest::start_over(const std::string& name) {
  play(name, resign());
  play(name, skip());
}

v1::Progress Contest::progress(const std::string& name) {
  return ok(server.player(GetParam(), name).get_current_level(game, mode));
}

v1::Run Contest::latest_run(const std::string& name) {
  v1::ListRunsRequest request;
  request.set_game(game);
  request.set_mode(mode);
  return ok(server.player(GetParam(), name).list_runs(request)).runs().at(0);
}

std::string Contest::id_of(const std::string& name) {
  return ok(server.player(GetParam(), name).get_player()).id();
}

Result<v1::ListEntriesResponse> Contest::entries(const std::string& board,
                                                 const std::string& json) const {
  auto request = parse<v1::ListEntriesRequest>(json);
  request.set_board(board);
  return visitor().list_entries(request);
}

std::string Contest::ranks(const std::string& board, const std::string& json) const {
  return ranks_in(ok(entries(board, json)));
}

Result<std::string> Contest::exported(const std::string& board) const {
  return export_text(visitor(), board);
}

std::string Contest::published_keys() const { return keys_at(server.url(Protocol::kHttp)); }

evidence::ExportReport Contest::verified(const std::string& file,
                                         const std::string& receipt) const {
  return verify_export(file, published_keys(), receipt);
}

std::string Contest::changed(const std::string& file, const std::function<void(Lines&)>& change,
                             bool sign_again) const {
  Words text = lines_of(file);
  std::string signature = text.back();
  text.pop_back();
  Lines lines;
  for (const std::string& line : text) {
    auto parsed = nlohmann::ordered_json::parse(line);
    if (parsed.contains("level")) {
      lines.at(0)["following"].push_back(std::move(parsed));
    } else {
      lines.push_back(std::move(parsed));
    }
  }
  change(lines);
  std::string forged;
  for (auto& line : lines) {
    const auto following = line.value("following", Lines());
    line.erase("following");
    forged += line.dump() + "\n";
    for (const auto& next : following) forged += next.dump() + "\n";
  }
  store::SqliteConnection database = read_database(server);
  const evidence::SigningKey key(
      database.value<std::string>("SELECT secret FROM keys WHERE purpose = 2"));
  if (sign_again)
    signature = R"({"signature":")" + evidence::sign_export(evidence::sha256(forged), key) + "\"}";
  return forged + signature + "\n";
}

std::set<std::string> Contest::revealing(const v1::Level& secret, const std::string& run,
                                         const std::string& board,
                                         std::map<std::string, std::string> requests) {
  const std::string own = R"({"game": "GAME_BIRDS", "mode": ")" + v1::Mode_Name(mode) + "\"";
  // A new method has to be added here.
  requests.insert(
      {{"GetLevel", R"({"id": ")" + secret.id() + "\"}"},
       {"ListGames", "{}"},
       {"ListPlaylists", "{}"},
       {"FindLevels", R"({"game": "GAME_BIRDS"})"},
       {"CheckMove", R"({"level": {"id": ")" + secret.id() + R"("}, "move": {"shot": {}}})"},
       {"DrawLevel", R"({"id": ")" + secret.id() + "\"}"},
       {"ListBoards", "{}"},
       {"ListEntries", R"({"board": ")" + board + "\"}"},
       {"GetReplay", R"({"runId": ")" + run + "\"}"},
       {"ExportBoard", R"({"board": ")" + board + "\"}"},
       {"GetCurrentLevel", own + "}"},
       {"SubmitMove", own + R"(, "turn": 1, "move": {"resign": {}}})"},
       {"ListRuns", own + "}"},
       {"ListMoves", own + R"(, "runId": ")" + run + "\"}"},
       {"SignIn", R"({"deviceSecret": "a spy's device secret"})"},
       {"LinkIdentity", "{}"},
       {"GetPlayer", "{}"},
       {"UpdatePlayer", R"({"displayName": "spy"})"},
       {"CreateLinkCode", "{}"},
       {"SignOutEverywhere", "{}"},
       {"ExportPlayer", "{}"},
       {"DeletePlayer", "{}"},
       {"CreateRace", R"({"game": "GAME_BIRDS"})"},
       {"JoinRace", "{}"},
       {"StartRace", "{}"},
       {"FindRace", R"({"game": "GAME_BIRDS"})"},
       {"LeaveRace", "{}"},
       {"GetRace", "{}"},
       // It would not return while a race goes on, and says what GetRace says.
       {"WatchRace", "{}"}});
  std::set<std::string> methods;
  for (const auto* method : every_method()) {
    if (method->service()->name() == "AdminService") continue;
    const std::unique_ptr<google::protobuf::Message> request(
        google::protobuf::MessageFactory::generated_factory()
            ->GetPrototype(method->input_type())
            ->New());
    parse_into(requests.at(method->name()), *request);
    const std::string reply =
        server.raw_reply(GetParam(), *method, request->SerializeAsString(), server.token("spy"))
            .value_or("");
    if (reply.find("<svg") != std::string::npos) methods.insert(method->name());
    for (const std::string& part : {secret.id(), secret.birds().SerializeAsString(),
                                    server.win(secret).SerializeAsString()}) {
      if (reply.find(part) != std::string::npos) methods.insert(method->name());
    }
  }
  return methods;
}

std::string ranks_in(const v1::ListEntriesResponse& page) {
  std::string text;
  for (const v1::Entry& entry : page.entries())
    text += (text.empty() ? "" : " ") + std::to_string(entry.rank()) + ":" + entry.display_name();
  return text;
}

}  // namespace stonecutter::test
