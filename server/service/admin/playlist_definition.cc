#include "service/admin/playlist_definition.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "evidence/playlist_format.h"
#include "rules/run/mode.h"
#include "service/api/fields.h"
#include "service/players/text_checks.h"
#include "wire/game_names.h"
#include "wire/text_file.h"

namespace stonecutter::service {
namespace {

using rules::Check;
using rules::check_range;
using rules::Fault;
using rules::kMaxDifficulty;

constexpr int kUsualFreshHighest = 700;
constexpr double kUsualWinChance = 0.6;
// Past these, few catalogues have the levels.
constexpr double kLeastWinChance = 0.05;
constexpr double kMostWinChance = 0.95;

// It stands in the names of boards.
Check check_name(const std::string& name) {
  const auto fits = [](char own) {
    return ('a' <= own && own <= 'z') || ('0' <= own && own <= '9') || own == '-';
  };
  if (!name.empty() && name.size() <= kLongestPlaylistName && name.front() != '-' &&
      std::ranges::all_of(name, fits))
    return std::nullopt;
  return Fault{"name", fmt::format("must be 1 to {} of a-z, 0-9 and -, and not begin with -",
                                   kLongestPlaylistName)};
}

// The server's times are whole milliseconds.
Check tidy_time(const char* field, google::protobuf::Timestamp& time) {
  using namespace std::chrono;
  constexpr sys_seconds kEarliest{sys_days(2000y / January / 1)};
  constexpr sys_seconds kLatest{sys_days(2200y / January / 1)};
  const sys_seconds given{seconds(time.seconds())};
  if (given < kEarliest || given >= kLatest || time.nanos() < 0 || time.nanos() >= std::nano::den)
    return Fault{field, "must be in the years 2000 to 2199"};
  time = timestamp_of(time_of(time));
  return std::nullopt;
}

// So that nobody looks in their file for a value that is not there.
Check noting_default(bool given, Check fault) {
  if (fault && !given) fault->problem += ", which is its default";
  return fault;
}

Check tidy_fresh(v1::FreshLevels& fresh) {
  const bool has_highest = fresh.has_max_difficulty();
  if (!fresh.has_count()) fresh.set_count(rules::kDailyFormat.levels);
  if (!fresh.has_min_difficulty()) fresh.set_min_difficulty(0);
  if (!has_highest) fresh.set_max_difficulty(kUsualFreshHighest);
  if (auto fault = check_range("count", fresh.count(), 1, kMostFreshLevels)) return fault;
  if (auto fault = check_range("minDifficulty", fresh.min_difficulty(), 0, kMaxDifficulty))
    return fault;
  return noting_default(has_highest, check_range("maxDifficulty", fresh.max_difficulty(),
                                                 fresh.min_difficulty(), kMaxDifficulty));
}

Check tidy_edge(rules::RisingWindow::Edge edge, v1::WindowEdge& message) {
  const bool has_limit = message.has_limit();
  message.set_start(edge.start);
  message.set_step(edge.step);
  message.set_limit(edge.limit);
  if (auto fault = check_range("start", edge.start, 0, kMaxDifficulty)) return fault;
  if (auto fault = check_range("step", edge.step, 0, kMaxDifficulty)) return fault;
  if (auto fault = check_range("limit", edge.limit, 0, kMaxDifficulty)) return fault;
  if (edge.start <= edge.limit) return std::nullopt;
  return Fault{"limit", fmt::format("is {}{}, below the start of {}; give both", edge.limit,
                                    has_limit ? "" : " by default", edge.start)};
}

Check tidy_window(v1::LevelWindow& message) {
  const rules::RisingWindow rising = window_from(message);
  if (auto fault = tidy_edge(rising.low, *message.mutable_low())) return fault->within("low");
  if (auto fault = tidy_edge(rising.high, *message.mutable_high())) return fault->within("high");
  for (int beaten = 0; beaten < rules::kEndlessFormat.levels; ++beaten) {
    if (const rules::Window window = rising.after(beaten); window.lowest > window.highest) {
      return Fault{"",
                   fmt::format("holds no levels after {} are beaten: low is then {}, and high {}",
                               beaten, window.lowest, window.highest)};
    }
  }
  return std::nullopt;
}

Check tidy_adaptive(v1::AdaptiveLevels& adaptive) {
  if (!adaptive.has_win_chance()) adaptive.set_win_chance(kUsualWinChance);
  if (adaptive.win_chance() >= kLeastWinChance && adaptive.win_chance() <= kMostWinChance)
    return std::nullopt;
  return Fault{"winChance", fmt::format("must be from {} to {}, not {}", kLeastWinChance,
                                        kMostWinChance, adaptive.win_chance())};
}

Check tidy_levels(v1::Playlist& given) {
  given.set_level_count(given.fixed().level_ids_size());
  if (given.has_window()) return rules::within("window", tidy_window(*given.mutable_window()));
  if (given.has_adaptive()) {
    // Each player has levels of their own difficulty, so scores cannot be compared.
    given.set_unranked(true);
    return rules::within("adaptive", tidy_adaptive(*given.mutable_adaptive()));
  }
  if (given.has_fresh()) {
    Check fault = tidy_fresh(*given.mutable_fresh());
    given.set_level_count(given.fresh().count());
    return rules::within("fresh", fault);
  }
  if (!given.has_fixed()) return Fault{"", "must have one of fixed, fresh, window and adaptive"};
  if (given.level_count() >= 1 && given.level_count() <= evidence::kMostLevelsInList)
    return std::nullopt;
  return Fault{"fixed.levelIds", fmt::format("must hold 1 to {} ids, not {}",
                                             evidence::kMostLevelsInList, given.level_count())};
}

// All that needs neither the store nor the time.
Check tidy(v1::Playlist& given) {
  given.clear_state();
  given.clear_board();
  given.clear_period_start_time();
  given.clear_period_end_time();
  given.clear_close_time();
  if (given.title().empty()) given.set_title(given.name());
  if (given.time_zone().empty()) given.set_time_zone("UTC");
  for (const Check& fault :
       {check_name(given.name()), check_title(given.title()), tidy_levels(given),
        given.has_start_time() ? tidy_time("startTime", *given.mutable_start_time()) : Check(),
        given.has_end_time() ? tidy_time("endTime", *given.mutable_end_time()) : Check()}) {
    if (fault) return fault;
  }
  if (find_time_zone(given.time_zone())) return std::nullopt;
  return Fault{"timeZone",
               fmt::format(R"("{}" is not a zone in this server's tzdata, as "Asia/Tokyo" is)",
                           wire::excerpt(given.time_zone()))};
}

Task<std::vector<LevelRecord>> read_levels(LevelStore& store, const v1::Playlist& given,
                                           GameNumber game) {
  const std::vector<std::string> ids(given.fixed().level_ids().begin(),
                                     given.fixed().level_ids().end());
  std::vector<LevelRecord> levels = co_await store.levels_by_id(ids);
  std::set<std::string> seen;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::string field = rules::element("fixed.levelIds", i);
    if (i >= levels.size() || levels[i].id != ids[i] || levels[i].entry.game != game) {
      require_valid_in_playlist(
          Fault{field, fmt::format(R"(no level of {} has the id "{}"; import it first)",
                                   given.game_name(), wire::excerpt(ids[i]))});
    }
    if (!seen.insert(ids[i]).second)
      require_valid_in_playlist(Fault{field, "the level " + ids[i] + " is in the list twice"});
  }
  co_return levels;
}

Check check_secrets(const v1::Playlist& given) {
  if (!given.secret()) return std::nullopt;
  const bool repeats = given.repeat() != v1::REPEAT_UNSPECIFIED;
  if (given.has_fixed() && repeats)
    return Fault{"repeat", "cannot go with private levels, which are public once a period ends"};
  if (given.unranked()) return std::nullopt;
  if (!repeats && !given.has_end_time()) {
    return Fault{"endTime",
                 "is needed, since a board of secret levels can be verified only once it "
                 "ends; give one, or make the playlist unranked"};
  }
  if (given.format().wins_per_robot() == 0) return std::nullopt;
  return Fault{"format.winsPerRobot",
               "must be 0 in a ranked playlist of secret levels, since a robot shows a solution"};
}

Time start_of(const v1::Playlist& given, const Playlist* old, Time now) {
  if (given.has_start_time()) return time_of(given.start_time());
  const bool stays = old != nullptr && (old->has_begun(now) || !old->definition.has_start_time());
  return stays ? old->record.start : now;
}

}  // namespace

void require_valid_in_playlist(const Check& fault) { require_valid(fault, "playlist"); }

Task<DraftPlaylist> draft_playlist(const HandlerContext& context, LevelStore& store,
                                   v1::Playlist given, GameNumber game, const Playlist* old) {
  wire::set_game(given, context.games.name_of(game));
  require_valid_in_playlist(tidy(given));
  std::vector<LevelRecord> levels = co_await read_levels(store, given, game);
  const Time now = context.clock.now();
  const bool has_secret_level = std::ranges::any_of(
      levels, [&](const LevelRecord& own) { return !context.playlists.is_public(own, now); });
  // One that has ended was secret, though its levels no longer are.
  const bool was_secret = old != nullptr && old->has_ended(now) && old->definition.secret();
  given.set_secret(given.has_fresh() || has_secret_level || was_secret);
  if (given.has_fixed()) given.mutable_fixed()->clear_level_ids();

  if (!given.has_runs()) given.set_runs(given.secret() && !given.unranked() ? 1 : 0);
  *given.mutable_format() = evidence::to_message(
      require_valid(evidence::playlist_format(
                        {given.format(), given.runs(), given.level_count(), !given.unranked()}),
                    "playlist"));
  require_valid_in_playlist(check_secrets(given));

  PlaylistRecord record =
      old != nullptr ? old->next_revision() : PlaylistRecord{.game = game, .name = given.name()};
  record.start = start_of(given, old, now);
  if (given.has_end_time() && time_of(given.end_time()) <= record.start) {
    require_valid_in_playlist(
        Fault{"endTime", given.has_start_time() ? "must be after startTime" : "has passed"});
  }
  record.message = given.SerializeAsString();
  record.levels.clear();
  for (const LevelRecord& level : levels) record.levels.push_back(level.entry.number);
  co_return DraftPlaylist{Playlist(std::move(record)), std::move(levels)};
}

}  // namespace stonecutter::service
