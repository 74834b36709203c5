#pragma once

#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "levels/random.h"
#include "proof/pastime.h"
#include "support/messages.h"
#include "support/process.h"

namespace stonecutter::test {

// Simulated players who keep playing whatever befalls the servers. Each sends every call to the
// next server in turn, repeats it until it is answered, and remembers every answer.
class Crowd {
 public:
  struct Size {
    int players = 8;
    int racers = 0;
    int players_of_program = 0;  // For servers that run `program`.
  };

  // Writes the game program that they play, and returns its path.
  static std::string program(const TempFolder& folder);
  // What `serve` needs for it. Processes that start on busy cores must not count as hanging.
  static constexpr int kJudgeMilliseconds = 10'000;
  static Words program_flags(const TempFolder& folder);

  // Imports levels and creates playlists through the first URL, and starts playing. It returns once
  // all but the racers have won a level, so that no board is empty however short the proof is.
  Crowd(Words urls, const std::string& admin_token, Size size, std::uint64_t seed);
  ~Crowd();

  void point_at(Words urls);

  [[nodiscard]] int acknowledged() const { return acknowledged_; }
  // Or until a player has met a problem.
  void wait_for_more(int moves) const;

  // Lets each finish the move or the race in hand.
  void stop();
  // Once stopped: whatever in the server's histories, races and boards differs from what the
  // players were told. With `at_least`, it need only hold each player's first so many moves, as a
  // backup does.
  Words audit(const std::string& http_url, const std::vector<std::size_t>* at_least = nullptr);
  [[nodiscard]] std::vector<std::size_t> moves_so_far() const;
  // The entries of every board that the audit verified.
  [[nodiscard]] const std::string& ranks() const { return ranks_; }
  // Such as "1200 moves (500 in playlists, 300 of a game program), 3 of them replayed, and 4
  // races".
  [[nodiscard]] std::string summary() const;

 private:
  struct Member {
    std::string secret;
    Pastime pastime;
    levels::Random random;
    std::string token;
    std::map<std::string, Channel> channels;
    std::size_t calls = 0;
    std::vector<std::string> told;  // Each acknowledged move and its outcome.
  };
  struct Abandoned {};

  void add_members(int count, const std::vector<Pastime>& pastimes, std::uint64_t seed);
  [[nodiscard]] v1::Move next_move(Member& member, const v1::Progress& progress) const;

  template <typename Response>
  Response call(Member& member, const std::string& method,
                const google::protobuf::MessageLite& request);
  void live(Member& member);
  v1::Progress look(Member& member);
  v1::Progress play(Member& member, const v1::Progress& progress);
  void race(Member& member);
  void audit_member(const Member& member, Client& client, std::size_t needed, bool exact);
  void audit_race(Client& client, const v1::Race& race);
  void audit_board(Client& client, const std::string& board, const std::string& keys);
  void report(std::string problem);

  std::map<std::string, v1::Move> solutions_;
  std::list<Member> members_;
  mutable std::mutex mutex_;
  Words urls_;
  Words problems_;
  std::string ranks_;
  std::map<std::string, v1::Race> races_;
  std::atomic<int> acknowledged_ = 0;
  std::atomic<int> replayed_ = 0;
  std::atomic<bool> troubled_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> abandoned_ = false;
  std::vector<std::jthread> threads_;
};

// A move as a player is told of it, and as a history must have it.
std::string record_of(int turn, const v1::Move& move, const v1::Outcome& outcome);

}  // namespace stonecutter::test
