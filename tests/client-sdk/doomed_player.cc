// A game for the outbox's tests to kill. It signs in, waits for SIGUSR1, makes three moves without
// waiting for their replies, and then does nothing more. Given playlists, it makes the first move
// of each instead.
//
//   doomed_player URL SECRET OUTBOX [PLAYLIST...]
#include <csignal>
#include <iostream>

#include <unistd.h>

#include "polling.h"

int main(int argc, char** argv) {
  namespace v1 = stonecutter::v1;
  sigset_t go;
  sigemptyset(&go);
  sigaddset(&go, SIGUSR1);
  if (argc < 4 || pthread_sigmask(SIG_BLOCK, &go, nullptr) != 0) return 2;

  auto client = stonecutter::Client::connect(argv[1], stonecutter::test::endless_patience());
  if (!client || !client->open_outbox(argv[3]) || !client->sign_in(argv[2])) return 1;
  const auto progress = client->get_current_level(v1::GAME_BIRDS);
  if (!progress) return 1;
  std::cout << "ready\n" << std::flush;
  int number = 0;
  sigwait(&go, &number);

  for (int playlist = 4; playlist < argc; ++playlist) {
    v1::Move miss;
    miss.mutable_shot()->set_vx(-1);
    client->async().submit_move(v1::GAME_BIRDS, 1, miss, argv[playlist]).then(nullptr);
  }
  for (int turn = progress->turn(); argc == 4 && turn < progress->turn() + 3; ++turn) {
    v1::Move miss;
    miss.mutable_shot()->set_vx(-turn);
    client->async().submit_move(v1::GAME_BIRDS, turn, miss).then(nullptr);
  }
  std::cout << "moved\n" << std::flush;
  pause();
}
