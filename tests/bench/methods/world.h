#pragma once

#include "bench/load/rig.h"

namespace stonecutter::bench {

struct Cost {
  double seconds = 0;
  double size = 0;  // Of the reply in bytes, unless a recipe has a better measure.
};

// A server whose data is so many times the usual size, and one connection to it.
class World {
 public:
  // The player with the history, then those with the same who are there to be deleted.
  static constexpr int kVeterans = 11;
  // Past boards that the crowd is spread over. It is more than a server keeps in memory.
  static constexpr int kCrowdedWeeks = 12;

  World(int times, const std::string& program);

  // A call that is not timed.
  template <typename Response>
  Response ask(std::string_view method, std::string_view token, const std::string& json = "{}") {
    return rig_.run(caller().call<Response>(request_of(method, token, json)));
  }
  void tell(std::string_view method, std::string_view token, const std::string& json = "{}");
  // A call of the method that is being measured. A stream is read to its end.
  Cost time(std::string_view token, const std::string& json = "{}");
  // Of the last call that was timed, unless it was a stream.
  template <typename Response>
  Response timed_reply() const {
    Response response;
    Caller::parse({200, reply_}, response);
    return response;
  }

  void measure(std::string method, bool streams);
  void sign_in(Player& who) { rig_.run(who.sign_in(caller())); }
  Player next_to_delete();
  // Until the server has finished whatever it goes on with after a reply.
  void wait_for_rest();
  [[nodiscard]] const Crib& crib() const { return rig_.crib(); }
  // 1, 2, 3 and so on, for requests that must differ.
  int count() { return ++count_; }

 private:
  Caller& caller() { return callers_.front(); }
  Player veteran(int number);

  test::TempFolder files_;
  Rig rig_;
  Load::Callers callers_ = rig_.callers(Protocol::kBinary, 1);
  std::string method_;
  bool streams_ = false;
  std::string reply_;
  int deleted_ = 0;
  int count_ = 0;

 public:
  const std::string admin = rig_.admin_token();
  Player player = veteran(0);
  Player rival = veteran(kVeterans);  // Who has no history.
};

}  // namespace stonecutter::bench
