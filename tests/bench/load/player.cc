#include "bench/load/player.h"

#include <fmt/core.h>

#include "stonecutter/v1/player_service.pb.h"
#include "support/messages.h"

namespace stonecutter::bench {
namespace {

struct Judged {
  bool as_expected;
  std::string level_id;
  bool is_in_run;
};

// Looking for what matters costs a fraction of parsing it all.
Judged read_text(std::string_view json, bool won, int next_turn) {
  const auto has = [&](std::string_view text) { return json.find(text) != std::string_view::npos; };
  constexpr std::string_view kLevel = R"("level":{"id":")";
  // A playlist's run that has ended has no level.
  const std::size_t level = json.find(kLevel);
  const std::string_view rest =
      level != std::string_view::npos ? json.substr(level + kLevel.size()) : "";
  return {has(won ? R"("won":true)" : R"("won":false)") &&
              has(fmt::format(R"("turn":{},)", next_turn)) && has(R"("replayed":false)"),
          std::string(rest.substr(0, rest.find('"'))), has(R"("phase":"PHASE_PLAYING")")};
}

Judged read_binary(const Reply& reply, bool won, int next_turn) {
  std::array<char, 8 << 10> room;
  google::protobuf::Arena arena(room.data(), room.size());
  auto& response = *google::protobuf::Arena::CreateMessage<v1::SubmitMoveResponse>(&arena);
  Caller::parse(reply, response);
  return {response.outcome().won() == won && response.progress().turn() == next_turn &&
              !response.replayed(),
          response.progress().level().id(), response.progress().phase() == v1::PHASE_PLAYING};
}

// For a level that the server's own generator has added.
const ReadyMove& wild_miss(v1::Game game) {
  static const ReadyMove shot(test::miss(v1::GAME_BIRDS));
  static const ReadyMove cuts(test::miss(v1::GAME_SHAPES));
  return game == v1::GAME_BIRDS ? shot : cuts;
}

const ReadyMove& restart_move() {
  static const ReadyMove move(test::parse<v1::Move>(R"({"restart": {}})"));
  return move;
}

}  // namespace

std::string secret_of(std::size_t number) {
  return fmt::format("a simulated player, number {}", number);
}

Task<> Player::sign_up(Caller& caller) {
  co_await sign_in(caller);
  if (mode_ == v1::MODE_ENDLESS) co_await look(caller);
}

Task<> Player::sign_in(Caller& caller) {
  v1::SignInRequest request;
  request.set_device_secret(secret_of(number_));
  request.set_display_name(fmt::format("Simulated {}", number_));
  const auto reply = co_await caller.call<v1::SignInResponse>("PlayerService/SignIn", "", request);
  token_ = reply.token();
  id_ = reply.player().id();
}

Task<> Player::look(Caller& caller) {
  v1::GetCurrentLevelRequest request;
  request.set_game(game_);
  if (game_ == v1::GAME_CUSTOM) request.set_game_name("gridlock");
  request.set_mode(mode_);
  if (mode_ == v1::MODE_PLAYLIST) request.set_playlist(kPlayedPlaylist);
  const auto reply = co_await caller.call<v1::GetCurrentLevelResponse>(
      "PlayService/GetCurrentLevel", token_, request);
  turn_ = reply.progress().turn();
  is_in_run_ = reply.progress().phase() == v1::PHASE_PLAYING;
  answers_ = crib_->answers_to(reply.progress().level().id());
}

Task<bool> Player::move(Caller& caller, double chance_of_win) {
  if (reply_lost_) co_await look(caller);
  const bool restarts = mode_ == v1::MODE_PLAYLIST && !is_in_run_;
  const bool wins = !restarts && answers_ != nullptr && random_.chance(chance_of_win);
  const ReadyMove* move = &wild_miss(game_);
  if (answers_ != nullptr) move = wins ? &answers_->win : &answers_->miss;
  if (restarts) move = &restart_move();
  reply_lost_ = true;
  const Reply reply = co_await caller.exchange(
      {"PlayService/SubmitMove", token_, request_for(*move, caller.protocol())});
  reply_lost_ = false;
  if (reply.status == 429 || reply.status == 503) {
    last_refusal_ = reply.message;
    co_return false;
  }
  if (reply.status != 200)
    throw std::runtime_error("a move was refused: " + std::string(reply.message));
  ++turn_;
  const Judged judged = caller.protocol() == Protocol::kJson ? read_text(reply.message, wins, turn_)
                                                             : read_binary(reply, wins, turn_);
  if (!judged.as_expected) throw std::runtime_error("a move was misjudged");
  if (wins || restarts) answers_ = crib_->answers_to(judged.level_id);
  has_won_ |= wins;
  is_in_run_ = judged.is_in_run;
  co_return true;
}

std::string Player::request_for(const ReadyMove& move, Protocol protocol) const {
  if (protocol == Protocol::kJson) {
    const bool custom = game_ == v1::GAME_CUSTOM;
    const std::string playlist =
        mode_ == v1::MODE_PLAYLIST ? fmt::format(R"("playlist":"{}",)", kPlayedPlaylist) : "";
    return fmt::format(R"({{"{}":"{}","mode":"{}",{}"turn":{},"move":{}}})",
                       custom ? "gameName" : "game", custom ? "gridlock" : v1::Game_Name(game_),
                       v1::Mode_Name(mode_), playlist, turn_, move.json);
  }
  v1::SubmitMoveRequest request;
  request.set_game(game_);
  if (game_ == v1::GAME_CUSTOM) request.set_game_name("gridlock");
  request.set_mode(mode_);
  if (mode_ == v1::MODE_PLAYLIST) request.set_playlist(kPlayedPlaylist);
  request.set_turn(turn_);
  return request.SerializeAsString() + move.binary;
}

}  // namespace stonecutter::bench
