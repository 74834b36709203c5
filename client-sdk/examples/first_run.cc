// Signs in, throws five stones, and reads them back from the history.
#include <iostream>

#include <stonecutter/client.h>

namespace v1 = stonecutter::v1;

int fail(const stonecutter::Error& error) {
  std::cerr << error.message << '\n';
  return 1;
}

int main(int argc, char** argv) {
  auto client = stonecutter::Client::connect(argc > 1 ? argv[1] : "grpc://127.0.0.1:50051");
  if (!client) return fail(client.error());
  // A real game saves the secret, and signs in with it at every launch.
  const auto session = client->sign_in(stonecutter::new_device_secret(), "Example");
  if (!session) return fail(session.error());

  auto progress = client->get_current_level(v1::GAME_BIRDS);
  if (!progress) return fail(progress.error());
  for (int vy = 7'000; vy < 12'000; vy += 1'000) {
    v1::Move move;
    move.mutable_shot()->set_vx(6'000);
    move.mutable_shot()->set_vy(vy);
    const auto reply = client->submit_move(v1::GAME_BIRDS, progress->turn(), move);
    if (!reply) return fail(reply.error());
    progress = reply->progress();  // After a win it holds the next level.
  }

  v1::ListMovesRequest request;
  request.set_game(v1::GAME_BIRDS);
  const auto history = client->list_moves(request);
  if (!history) return fail(history.error());
  for (const v1::PastMove& past : history->moves()) {
    std::cout << "turn " << past.turn() << ": " << past.outcome().hits_size() << " birds hit\n";
  }
}
