// An input is a file for `playlist create`. A refusal names a field of it. What is accepted keeps
// the rules of docs/playlists.md, and is not changed by being sent again, or shown and sent back.
#include "fuzz/complaints.h"
#include "fuzz/periods.h"
#include "fuzz/targets.h"
#include "net/event_loops.h"
#include "service/admin/playlist_definition.h"
#include "service/admin/playlist_differences.h"
#include "service/api/bulk_work.h"
#include "service/playlists/messages.h"
#include "store/sqlite/sqlite_store.h"
#include "support/fake_clock.h"
#include "support/temp_folder.h"
#include "wire/codec/binary.h"
#include "wire/codec/json.h"
#include "wire/codec/message_file.h"

namespace stonecutter::fuzz {
namespace {

using service::DraftPlaylist;
using service::GameNumber;

// As the command reads them.
tl::expected<std::vector<v1::Playlist>, std::string> playlists_in(std::string file) {
  std::vector<v1::Playlist> all;
  v1::Playlist playlist;
  const auto take = [&](const std::string&) {
    all.push_back(playlist);
    return true;
  };
  if (auto error =
          wire::for_each_filed_message({"file", std::move(file), "playlist"}, playlist, take))
    return tl::unexpected(std::move(*error));
  return all;
}

// The server's validation, on a store with two games and three levels. Nothing is saved, so that
// no input depends on an earlier one.
class Drafts {
 public:
  Drafts() {
    games_.apply({.games = {{GameNumber{1}, "birds"}, {GameNumber{2}, "sums"}}});
    net::run_and_wait(loops_.next(), add_levels());
  }

  bool accepts(const v1::Playlist& given) {
    bool accepted = false;
    net::run_and_wait(loops_.next(), check(given, accepted));
    return accepted;
  }

 private:
  service::Task<> add_levels() {
    using service::AddLevel;
    const service::LevelEntry open{.game = GameNumber{1}};
    const service::LevelEntry hidden{.game = GameNumber{1}, .use = service::LevelUse::kPrivate};
    std::vector<service::Write> writes{AddLevel{{open, "1", "level"}},
                                       AddLevel{{open, "2", "level"}},
                                       AddLevel{{hidden, "3", "level", service::Time::max()}}};
    must_hold(co_await store_->commit(std::move(writes)));
  }

  service::Task<DraftPlaylist> draft(const v1::Playlist& given, const service::Playlist* old) {
    return service::draft_playlist(context_, *store_, given, games_.named_in(given), old);
  }

  service::Task<> check(const v1::Playlist& filed, bool& accepted) {
    v1::Playlist given;
    must_hold(!wire::read_binary(filed.SerializeAsString(), given));
    std::optional<DraftPlaylist> first;
    try {
      first = co_await draft(given, nullptr);
    } catch (const service::Refusal& refusal) {
      check_refusal(refusal);
      co_return;
    }
    const service::Playlist& playlist = first->playlist;
    check_secrecy(*first);
    check_periods(playlist, clock_.now());
    for (const v1::Playlist& again : {given, playlists_in(shown(*first)).value().at(0)})
      must_hold(!service::first_difference(playlist, (co_await draft(again, &playlist)).playlist));
    accepted = true;
  }

  static void check_refusal(const service::Refusal& refusal) {
    const std::string& field = refusal.field();
    must_hold(refusal.reason() == service::Reason::kInvalidField);
    must_hold(field.starts_with("playlist") || field == "game" || field == "gameName");
    check_complaint(refusal.what());
  }

  static void check_secrecy(const DraftPlaylist& draft) {
    const service::Playlist& playlist = draft.playlist;
    const bool has_private = std::ranges::count(draft.levels, "3", &service::LevelRecord::id) > 0;
    must_hold(playlist.definition.secret() == (has_private || playlist.definition.has_fresh()));
    must_hold(!has_private || !playlist.schedule.repeats());
    if (!playlist.definition.secret() || !playlist.is_ranked()) return;
    must_hold(playlist.board(playlist.schedule.day_of(0)).has_end());
    must_hold(playlist.format.wins_per_robot == 0);
  }

  // As `playlist show` prints it.
  [[nodiscard]] std::string shown(const DraftPlaylist& draft) const {
    const v1::Playlist& definition = draft.playlist.definition;
    v1::Playlist message = service::to_message(draft.playlist, clock_.now());
    if (!definition.has_known_players_only()) message.clear_known_players_only();
    if (!definition.has_hold_flagged()) message.clear_hold_flagged();
    for (const auto& level : draft.levels) message.mutable_fixed()->add_level_ids(level.id);
    return wire::to_json(message);
  }

  test::TempFolder folder_;
  net::EventLoops loops_{1};
  std::unique_ptr<service::Store> store_ = store::open_sqlite_store(folder_ / "data");
  test::FakeClock time_;
  service::WatchedClock clock_{time_};
  service::Feed feed_{*store_};
  service::Games games_{{}, nullptr};
  service::Playlists playlists_{{}};
  service::Keyring keys_;
  service::Restrictions restrictions_;
  service::DisplayNames names_{*store_};
  service::BulkWork bulk_;
  service::HandlerContext context_{clock_, feed_,         games_, playlists_,
                                   keys_,  restrictions_, names_, bulk_};
};

bool create_playlists(std::string_view input) {
  static Drafts drafts;
  const auto playlists = playlists_in(std::string(input));
  if (!playlists) {
    check_complaint(playlists.error());
    return false;
  }
  bool all_accepted = true;
  for (const v1::Playlist& playlist : *playlists)
    all_accepted = drafts.accepts(playlist) && all_accepted;
  return all_accepted;
}

Inputs playlist_seeds() {
  const auto repeating = [](const std::string& repeat, const std::string& start,
                            const std::string& zone) {
    return R"({"name": "a", "gameName": "sums", "window": {}, "repeat": "REPEAT_)" + repeat +
           R"(", "startTime": ")" + start + R"(", "timeZone": ")" + zone + "\"}";
  };
  return {
      R"({"name": "tutorial", "title": "First st\u00e9ps", "gameName": "birds", "unranked": true,
          "fixed": {"levelIds": ["1", "2", "3"]}, "format": {"tries": 0, "assist": true}})",
      R"({"name": "three-tries", "game": "GAME_BIRDS", "runs": 2, "window": {"learned": true,
          "low": {"start": 10, "step": 5, "limit": 300}, "high": {"start": 150, "limit": 900}},
          "format": {"tries": 3, "skips": true, "winsPerRobot": 5, "basePoints": 20}})",
      R"({"name": "weekend-cup", "gameName": "birds", "fixed": {"levelIds": ["3"]},
          "startTime": "2027-01-15T17:00:00.5Z", "endTime": "2027-01-18T08:00:00Z",
          "knownPlayersOnly": true, "holdFlagged": false})",
      R"(// two
         [{"name": "tokyo", "gameName": "sums", "fresh": {"count": 5, "maxDifficulty": 400},
           "startTime": "2026-01-01T04:00:00+09:00", "endTime": "2199-12-31T23:59:59Z",
           "repeat": "REPEAT_DAILY", "timeZone": "Asia/Tokyo"},
          {"name": "own-pace", "gameName": "sums", "adaptive": {"winChance": 0.75}},])",
      // Times that the clocks jump over or show twice, by an hour, at midnight and by half an hour.
      repeating("DAILY", "2027-03-10T02:30:00-05:00", "America/New_York"),
      repeating("WEEKLY", "2026-10-18T01:30:00+01:00", "Europe/London"),
      repeating("DAILY", "2027-03-30T23:30:00-03:00", "America/Santiago"),
      repeating("WEEKLY", "2026-09-27T02:15:00+10:30", "Australia/Lord_Howe"),
      repeating("DAILY", "2000-01-01T23:59:59.999+14:00", "Pacific/Kiritimati")};
}

}  // namespace

Target playlist_file() { return {create_playlists, playlist_seeds}; }

}  // namespace stonecutter::fuzz
