// See docs/races.md.
#include <iostream>
#include <list>

#include <fmt/core.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "bench/load/rig.h"
#include "stonecutter/v1/race_service.pb.h"

namespace stonecutter::bench {
namespace {

constexpr std::size_t kRaces = 500;
constexpr std::size_t kField = 4;
constexpr std::size_t kWatchers = 10'000;
constexpr int kMovesEach = 15;
constexpr Seconds kBetweenMoves{2};

class RaceDay {
 public:
  RaceDay() { rig_.for_each(kRaces, std::bind_front(&RaceDay::gather, this)); }

  void time_events() {
    const auto start = after(Stopwatch::now(), Seconds(6));
    rig_.for_each(2 * kRaces * kField,
                  [&](std::size_t i) { return i % 2 == 0 ? listen(i / 2) : race(i / 2, start); });
    if (delays_.milliseconds.size() != kRaces * kField * kMovesEach * (kField - 1))
      throw std::runtime_error("an event was lost or doubled");
    std::cout << fmt::format(
        "{} races of {}, {:.0f} moves a second: an event reaches the others in {:.1f} ms at the "
        "median and {:.1f} ms at p99\n",
        kRaces, kField, kRaces * kField / kBetweenMoves.count(), delays_.percentile(0.5),
        delays_.percentile(0.99));
  }

  void weigh_http_watchers() {
    before_ = rig_.resident_bytes();
    rig_.for_each(kWatchers, std::bind_front(&RaceDay::idle, this));
  }

  // Each has a connection of its own, as players do.
  void weigh_grpc_watchers() {
    struct Watcher {
      grpc::ClientContext context;
      std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
    };
    before_ = rig_.resident_bytes();
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    grpc::CompletionQueue queue;
    const auto done = [&] {
      void* tag = nullptr;
      if (bool ok = false; !queue.Next(&tag, &ok) || !ok)
        throw std::runtime_error("a gRPC watcher failed");
    };
    std::list<Watcher> watchers;
    while (watchers.size() < kWatchers) {
      auto& [context, stream] = watchers.emplace_back();
      context.AddMetadata("authorization", "Bearer " + token_of(watchers.size()));
      stream = grpc::GenericStub(
                   grpc::CreateCustomChannel(rig_.server().grpc.substr(sizeof "grpc:/"),
                                             grpc::InsecureChannelCredentials(), arguments))
                   .PrepareCall(&context, "/stonecutter.v1.RaceService/WatchRace", &queue);
      const grpc::Slice empty(std::string{});
      grpc::ByteBuffer message(&empty, 1);
      stream->StartCall(this);
      done();
      stream->WriteLast(message, {}, this);
      done();
      stream->Read(&message, this);
      done();
    }
    print_weight("gRPC");
  }

 private:
  Task<> gather(std::size_t race) {
    v1::CreateRaceRequest create;
    create.set_game(v1::GAME_BIRDS);
    create.set_size(kField);
    v1::JoinRaceRequest join;
    join.set_code((co_await callers_[race * kField].call<v1::CreateRaceResponse>(
                       "RaceService/CreateRace", token_of(race * kField), create))
                      .race()
                      .code());
    for (std::size_t i = race * kField; i < (race + 1) * kField; ++i) {
      const auto joined = co_await callers_[i].call<v1::JoinRaceResponse>("RaceService/JoinRace",
                                                                          token_of(i), join);
      for (const v1::Racer& racer : joined.race().racers())
        numbers_.try_emplace(racer.player_id(), i);
    }
  }

  Task<> race(std::size_t number, Stopwatch::time_point start) {
    Player& player = rig_.players()[number];
    start = after(start, kBetweenMoves * levels::Random(number).uniform());
    co_await pause_until(start);
    co_await player.look(callers_[number]);
    for (int move = 1; move <= kMovesEach; ++move) {
      const auto due = after(start, kBetweenMoves * move);
      co_await pause_until(due);
      sent_[number].push_back(due);
      co_await player.move(callers_[number], move % 3 == 0 ? 1 : 0);
    }
  }

  Task<> listen(std::size_t number) {
    std::array<std::size_t, kField> heard{};
    co_await watch(number, [&](std::string_view bytes) {
      v1::WatchRaceResponse message;
      message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
      if (!message.event().has_miss() && !message.event().has_level_beaten()) return true;
      const std::size_t mover = numbers_.at(message.event().player_id());
      if (mover != number) delays_.add_since(sent_[mover].at(heard[mover % kField]++));
      return true;
    });
  }

  // Once they are all there, each leaves at its next heartbeat.
  Task<> idle(std::size_t number) {
    co_await pause_until(after(Stopwatch::now(), Seconds(0.0005 * static_cast<double>(number))));

    bool counted = false;
    co_await watch(number, [&](std::string_view) {
      if (!std::exchange(counted, true) && ++watching_ == kWatchers) print_weight("HTTP");
      return watching_ < kWatchers;
    });
  }

  Task<> watch(std::size_t number, std::function<bool(std::string_view)> on_message) {
    Load::Callers own = rig_.callers(Protocol::kBinary, 1);
    co_await own[0].stream({"RaceService/WatchRace", token_of(number)}, std::move(on_message));
  }

  const std::string& token_of(std::size_t number) {
    return rig_.players()[number % rig_.players().size()].token();
  }

  void print_weight(const char* protocol) const {
    std::cout << fmt::format("{} idle watchers over {}: {:.1f} KB each\n", kWatchers, protocol,
                             (rig_.resident_bytes() - before_) / kWatchers / 1e3);
  }

  Rig rig_{{.players = kRaces * kField, .mode = v1::MODE_RACE}};
  Load::Callers callers_ = rig_.callers(Protocol::kBinary, kRaces* kField);
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::vector<Stopwatch::time_point>> sent_{kRaces * kField};
  Latencies delays_;
  double before_ = 0;
  std::size_t watching_ = 0;
};

}  // namespace

void measure_races() {
  RaceDay().time_events();
  RaceDay().weigh_http_watchers();
  RaceDay().weigh_grpc_watchers();
}

}  // namespace stonecutter::bench
