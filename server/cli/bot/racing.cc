#include "cli/bot/racing.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <thread>

#include <google/protobuf/util/time_util.h>

#include "cli/support/remote.h"
#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

std::optional<v1::Race> enter(Client& client, const RaceChoice& choice) {
  if (choice.code.empty()) {
    const auto search = must(client.search_for_race(choice.game, choice.size));
    return search.has_race() ? std::optional(search.race()) : std::nullopt;
  }
  // A look first, since joining may start the countdown.
  v1::GetRaceRequest request;
  request.set_code(choice.code);
  const std::string game(wire::game_name_in(must(client.get_race(request)).race()));
  if (game != choice.game) throw std::runtime_error("that race is of " + game + "; change --game");
  return must(client.join_race(choice.code));
}

v1::RaceState wait_for_start(Client& client, const v1::Race& race) {
  using google::protobuf::util::TimeUtil;
  using std::chrono::milliseconds;
  constexpr milliseconds kShortest{20};
  constexpr milliseconds kLongest{500};
  v1::GetRaceRequest request;
  request.set_race_id(race.id());
  while (true) {
    const auto reply = must(client.get_race(request));
    const v1::RaceState state = reply.race().state();
    if (state != v1::RACE_STATE_WAITING && state != v1::RACE_STATE_COUNTDOWN) return state;
    const milliseconds to_start(TimeUtil::TimestampToMilliseconds(reply.race().start_time()) -
                                TimeUtil::TimestampToMilliseconds(reply.server_time()));
    std::this_thread::sleep_for(
        state == v1::RACE_STATE_WAITING ? kLongest : std::clamp(to_start, kShortest, kLongest));
  }
}

}  // namespace

bool race_once(Client& client, BotPlayer& bot, const RaceChoice& choice) {
  const std::optional<v1::Race> race = enter(client, choice);
  if (!race || wait_for_start(client, *race) == v1::RACE_STATE_CANCELED) return false;
  // A bot that plays at full speed can use up the race's time minutes before the clock does, and
  // staying would only keep the others waiting.
  if (!bot.play_race() && !bot.is_realtime()) must(client.leave_race(race->id()));
  v1::WatchRaceRequest request;
  request.set_race_id(race->id());
  request.set_after_event(race->last_event());
  must(client.watch_race(request, nullptr));
  return true;
}

}  // namespace stonecutter::cli
