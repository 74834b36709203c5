// The start and the reading of boards with a thousand playlists, against the same with one.
#include <thread>

#include "bench/load/rig.h"
#include "bench/playlists/definitions.h"
#include "bench/score_rows.h"
#include "evidence/timestamps.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "store/sqlite/schema.h"

namespace stonecutter::bench {
namespace {

constexpr std::size_t kEntries = 10'000;
constexpr int kStarts = 5;
constexpr int kReadRounds = 15;
constexpr Seconds kReadTrial{0.5};
// The aim is 100%. The rest is room for noise.
constexpr int kShareOfOne = 95;

struct Size {
  int open = 0;
  int ended = 0;
  int upcoming = 0;
  // Otherwise the same players are on every board.
  bool own_players = false;
};

struct FullBoard {
  std::string name;
  service::BoardId id;
  std::vector<evidence::Id> players;
};

// A server on which birds.all-time and the board of every open playlist are full.
struct Site {
  explicit Site(const Size& size);

  Rig rig{{}};
  std::vector<FullBoard> all_time{{"birds.all-time", {{}, service::GameNumber{1}}}};
  std::vector<FullBoard> playlists;
};

// Returns the open ones' boards. They are spread evenly among the rest.
std::vector<FullBoard> create_playlists(Rig& rig, const Size& size, service::GameNumber game) {
  Load::Callers callers = rig.callers(Protocol::kBinary, 1);
  const std::string admin = rig.admin_token();
  const int count = size.open + size.ended + size.upcoming;
  std::vector<FullBoard> boards;
  for (int i = 0, ended = 0; i < count; ++i) {
    const bool open = i % (count / size.open) == 0;
    const bool ends = !open && ended++ < size.ended;
    const v1::Playlist playlist = window_playlist(fmt::format("cup-{:03}", i), v1::GAME_BIRDS);
    v1::CreatePlaylistRequest request;
    *request.mutable_playlist() = open || ends ? playlist : upcoming(playlist);
    const auto reply = rig.run(
        callers[0].call<v1::CreatePlaylistResponse>("AdminService/CreatePlaylist", admin, request));
    if (ends) {
      rig.run(callers[0].served(request_of("AdminService/ClosePlaylist", admin,
                                           fmt::format(R"({{"name": "{}"}})", playlist.name()))));
    }
    if (!open) continue;
    // Playlists are numbered in the order of their creation.
    const auto number =
        static_cast<service::PlaylistNumber>(static_cast<int>(service::kFirstPlaylist) + i);
    const evidence::Day day = evidence::day_of(evidence::time_of(reply.playlist().start_time()));
    boards.push_back(
        {"birds.playlist." + playlist.name(), service::BoardId::of(number, day, game)});
  }
  return boards;
}

Site::Site(const Size& size) : playlists(create_playlists(rig, size, all_time[0].id.game)) {
  rig.stop();
  store::SqliteConnection database =
      store::open_database(rig.data_file(store::kDatabaseFile), store::sqlite_migrations());
  ScoreRows rows(database);
  database.run_script("PRAGMA cache_size = -500000; BEGIN");
  // The boards' rows are mingled, as play would leave them.
  for (std::size_t i = 0; i < kEntries; ++i) {
    const evidence::Id player = all_time[0].players.emplace_back(rows.add_player());
    rows.add_score(all_time[0].id, player);
    for (FullBoard& board : playlists) {
      rows.add_score(board.id,
                     board.players.emplace_back(size.own_players ? rows.add_player() : player));
    }
  }
  database.run_script("COMMIT");
}

// The top ten, if there is nobody to read around.
Task<bool> read_ten(Caller& caller, const FullBoard& board, evidence::Id around = evidence::kNoId) {
  static const std::string full = fmt::format(R"("totalSize":{})", kEntries);
  const std::string id = fmt::format(R"("{}")", evidence::format_id(around));
  const Reply reply = co_await caller.exchange(
      {"LeaderboardService/ListEntries", "",
       fmt::format(R"({{"board":"{}","pageSize":10,"aroundPlayerId":{}}})", board.name, id)});
  const auto has = [&](std::string_view text) {
    return reply.message.find(text) != std::string_view::npos;
  };
  if (reply.status != 200 || !has(around != evidence::kNoId ? id : R"("rank":10,)") ||
      !has("Player ") || !has(full))
    throw std::runtime_error("a board was read as " + std::string(reply.message));
  co_return true;
}

// The server does not say when it has loaded the boards, and reading one would load it. So this
// returns when it was last seen to be busy.
Stopwatch::time_point wait_until_idle(const Rig& rig) {
  constexpr Seconds kLook{0.2};
  constexpr Seconds kBusy = kLook / 8;
  constexpr Seconds kStill{2};
  const auto limit = after(Stopwatch::now(), Seconds(120));
  const auto used = [&] { return Seconds(cpu_seconds(rig.server().process.id())); };
  auto busy = Stopwatch::now();
  while (Stopwatch::now() < after(busy, kStill)) {
    if (Stopwatch::now() > limit) throw std::runtime_error("the server never came to rest");
    const Seconds before = used();
    std::this_thread::sleep_for(kLook);
    if (used() - before > kBusy) busy = Stopwatch::now();
  }
  return busy;
}

// Times are in seconds.
struct Start {
  double ready = 0;
  double loaded = 0;
  double first_read = 0;
  double slowest_later_read = 0;
  double bytes = 0;
};

Start time_start(Site& site) {
  Rig& rig = site.rig;
  rig.stop();
  const auto began = Stopwatch::now();
  Start start{.ready = timed([&] { rig.restart(); })()};
  Load::Callers callers = rig.callers(Protocol::kJson, 1);
  const auto time_read = [&](const FullBoard& board) {
    return timed([&] { rig.run(read_ten(callers[0], board)); })();
  };
  // It opens the connection.
  time_read(site.all_time[0]);
  // The server comes to the oldest playlist last.
  start.first_read = time_read(site.playlists.front());
  start.loaded = Seconds(wait_until_idle(rig) - began).count();
  start.bytes = rig.resident_bytes();
  for (const FullBoard& board : site.playlists)
    start.slowest_later_read = std::max(start.slowest_later_read, time_read(board));
  return start;
}

void compare_starts(Site& many, Site& one) {
  Start own;
  Start base;
  enum : std::uint8_t { kReady, kLoaded, kFirst, kLater, kBytes, kBaseReady, kBaseBytes };
  const std::vector<double> middle =
      medians(kStarts, {[&] { return (own = time_start(many)).ready; }, [&] { return own.loaded; },
                        [&] { return own.first_read; }, [&] { return own.slowest_later_read; },
                        [&] { return own.bytes; }, [&] { return (base = time_start(one)).ready; },
                        [&] { return base.bytes; }});
  print_row("ready with 1,000 playlists", fmt::format("{:.2f} s", middle[kReady]),
            fmt::format("one playlist: {:.2f} s", middle[kBaseReady]), "", "10 s",
            middle[kReady] < 10);
  print_row("all 100 open boards loaded, from the launch", fmt::format("{:.1f} s", middle[kLoaded]),
            "", "", "", true);
  print_row("first read of a board that is not yet loaded",
            fmt::format("{:.1f} ms", 1e3 * middle[kFirst]),
            fmt::format("the slowest of all, once loaded: {:.1f} ms", 1e3 * middle[kLater]), "", "",
            true);
  const auto further = static_cast<double>(kEntries * (many.playlists.size() - 1));
  print_row("memory with all loaded", fmt::format("{:.0f} MB", middle[kBytes] / 1e6),
            fmt::format("one playlist: {:.0f} MB", middle[kBaseBytes] / 1e6),
            fmt::format("{:.0f} B an entry", (middle[kBytes] - middle[kBaseBytes]) / further), "",
            true);
}

struct Reading {
  std::string_view work;
  std::vector<FullBoard> Site::* boards;
  bool around;
  bool has_aim = true;
};

double reads_a_second(Site& site, const Reading& reading, levels::Random& random) {
  const std::vector<FullBoard>& boards = site.*reading.boards;
  const Load::Step step = [&](Load::Callers& callers, std::size_t i) {
    const FullBoard& board = boards[random.below(boards.size())];
    return read_ten(callers[i], board,
                    reading.around ? board.players[random.below(kEntries)] : evidence::kNoId);
  };
  return site.rig.flat_out(site.rig.callers(Protocol::kJson), step, kReadTrial);
}

void compare_reads(Site& many, Site& one, const Reading& reading) {
  levels::Random random(1);
  double rate = 0;
  double base_rate = 0;
  // The share is taken within each round, since the machine's speed drifts between them.
  const std::vector<double> middle =
      medians(kReadRounds, {[&] { return rate = reads_a_second(many, reading, random); },
                            [&] { return base_rate = reads_a_second(one, reading, random); },
                            [&] { return 100 * rate / base_rate; }});
  print_row(reading.work, fmt::format("{:.0f}/s", middle[0]),
            fmt::format("one playlist: {:.0f}/s", middle[1]), fmt::format("{:.0f}%", middle[2]),
            reading.has_aim ? fmt::format("100%, less {} for noise", 100 - kShareOfOne) : "",
            !reading.has_aim || middle[2] >= kShareOfOne);
}

}  // namespace

void measure_playlist_boards() {
  Size size{.open = 100, .ended = 800, .upcoming = 100};
  Site one({.open = 1});
  {
    Site many(size);
    compare_starts(many, one);
    for (const Reading& reading :
         {Reading{"top ten of any playlist", &Site::playlists, false},
          Reading{"ten around a player in any playlist", &Site::playlists, true},
          Reading{"top ten of all time", &Site::all_time, false},
          Reading{"ten around a player of all time", &Site::all_time, true}})
      compare_reads(many, one, reading);
  }
  // This costs what a million players cost on any board: most of their names are not in memory.
  size.own_players = true;
  Site crowded(size);
  time_start(crowded);
  compare_reads(crowded, one,
                {.work = "ten around a player in any playlist, if no two share a player",
                 .boards = &Site::playlists,
                 .around = true,
                 .has_aim = false});
}

}  // namespace stonecutter::bench
