// A game with a frame loop and a terminal for a screen. It signs in, aims by prediction, draws the
// flight, and ends when the server agrees that the level is won.
//
//   tiny_game [URL [SAVE_FOLDER]]
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <stonecutter/client.h>
#include <stonecutter/predict.h>

namespace {

namespace predict = stonecutter::predict;
namespace v1 = stonecutter::v1;
using stonecutter::Result;

// The secret is the account, so it is made once and kept.
std::string device_secret(const std::filesystem::path& file) {
  std::string secret;
  if (std::ifstream(file) >> secret) return secret;
  secret = stonecutter::new_device_secret();
  std::ofstream(file) << secret << '\n';
  return secret;
}

// In place of a player's hand.
v1::Move aim(const v1::Progress& progress) {
  v1::Move move;
  move.mutable_shot()->set_release_tick(predict::kTicksPerSecond);
  for (int vx = 0; vx < predict::kMaxLaunchSpeed; vx += 100) {
    for (int vy = 0; vy < predict::kMaxLaunchSpeed; vy += 100) {
      move.mutable_shot()->set_vx(vx);
      move.mutable_shot()->set_vy(vy);
      const auto outcome = predict::judge(progress, move);
      if (outcome && outcome->won()) return move;
    }
  }
  progress.can_skip() ? void(move.mutable_skip()) : void(move.mutable_resign());
  return move;
}

void draw(predict::Flight flight) {
  constexpr int kColumns = 72;
  constexpr int kRows = 18;
  std::vector<std::string> screen(kRows, std::string(kColumns, ' '));
  const auto plot = [&](const predict::Body& body, char mark) {
    if (body.x < 0 || body.y < 0) return;
    const auto column = static_cast<std::size_t>(body.x / (predict::kArenaWidth / kColumns));
    const auto row = static_cast<std::size_t>(body.y / (predict::kArenaHeight / kRows));
    if (column < kColumns && row < kRows) screen[kRows - 1 - row][column] = mark;
  };
  while (!flight.won() && flight.step()) plot(flight.stone(), '.');
  for (const predict::Body& bird : flight.birds()) plot(bird, 'V');
  for (const std::string& row : screen) std::cout << '|' << row << "|\n";
}

class Game {
 public:
  Game(stonecutter::Client client, const std::string& secret) : client_(std::move(client)) {
    client_.async().sign_in(secret).then([this](const Result<v1::SignInResponse>& session) {
      if (!session) return fail(session.error());
      std::cout << "Signed in as " << session->player().display_name() << '\n';
      client_.async().get_current_level(v1::GAME_BIRDS).then([this](const auto& progress) {
        progress ? play(*progress) : fail(progress.error());
      });
    });
  }

  int run() {
    while (!status_) {
      client_.poll();
      std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    return *status_;
  }

 private:
  void play(const v1::Progress& progress) {
    const v1::Move move = aim(progress);
    client_.async()
        .submit_move(v1::GAME_BIRDS, progress.turn(), move)
        .then([this](const Result<v1::SubmitMoveResponse>& reply) {
          if (!reply) return fail(reply.error());
          if (!reply->outcome().won()) return play(reply->progress());
          std::cout << "Won " << reply->outcome().points() << " points; the score is "
                    << reply->progress().score() << '\n';
          status_ = 0;
        });
    // The flight is shown while the move is on its way.
    if (const auto outcome = predict::judge(progress, move)) {
      auto flight = predict::Flight::launch(progress.level(), outcome->played().shot());
      if (flight) draw(std::move(*flight));
    }
  }

  void fail(const stonecutter::Error& error) {
    std::cerr << error.message << '\n';
    status_ = 1;
  }

  stonecutter::Client client_;
  std::optional<int> status_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::filesystem::path saves = argc > 2 ? argv[2] : ".";
  auto client = stonecutter::Client::connect(argc > 1 ? argv[1] : "http://127.0.0.1:8080");
  const auto ready =
      client.and_then([&](auto& own) { return own.open_outbox(saves / "tiny_game.outbox"); });
  if (!ready) {
    std::cerr << ready.error().message << '\n';
    return 1;
  }
  return Game(std::move(*client), device_secret(saves / "tiny_game.secret")).run();
}
