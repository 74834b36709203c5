#include "races/racing.h"

namespace stonecutter::test {

v1::Race Racing::gather(const Names& names) {
  v1::Race race = ok(as(names[0]).create_race(game, static_cast<int>(names.size())));
  for (const std::string& name : names) race = ok(as(name).join_race(race.code()));
  return race;
}

v1::Race Racing::match(const Names& names) {
  const std::string size = R"({"size": )" + std::to_string(names.size()) + "}";
  for (const std::string& name : names) ok(find(name, size));
  // Ratings may be far apart by now.
  const auto is_searching = [&](const std::string& name) {
    return ok(find(name, R"({"existingOnly": true})")).state() == v1::SEARCH_STATE_SEARCHING;
  };
  while (std::ranges::all_of(names, is_searching)) server.clock().advance(5s);
  return ok(as(names[0]).get_race({})).race();
}

void Racing::reserve(int count) {
  v1::ImportLevelsRequest request;
  request.set_reserve(true);
  for (int i = 0; i < count; ++i) *request.add_levels() = easy_level(game, 100 + i);
  ok(server.admin<v1::ImportLevelsResponse>("ImportLevels", request));
}

Result<v1::FindRaceResponse> Racing::find(const std::string& name, const std::string& json) {
  auto request = parse<v1::FindRaceRequest>(json);
  request.set_game(game);
  return as(name).find_race(request);
}

v1::GetRaceResponse Racing::look(const v1::Race& race, int after) const {
  v1::GetRaceRequest request;
  request.set_race_id(race.id());
  request.set_after_event(after);
  return ok(as("spectator").get_race(request));
}

Result<void> Racing::watch(
    const v1::Race& race, int after,
    const std::function<void(const v1::WatchRaceResponse&)>& on_message) const {
  v1::WatchRaceRequest request;
  request.set_code(race.code());
  request.set_after_event(after);
  return server.channel(GetParam())
      .stream<v1::WatchRaceResponse>("RaceService/WatchRace", request, on_message,
                                     server.token("spectator"));
}

std::string Racing::places(const v1::Race& race) const {
  const v1::Race now = look(race).race();
  Names words;
  for (const v1::Racer& racer : now.racers())
    words.push_back(std::to_string(racer.place()) + ":" + racer.display_name());
  // Those who share a place are in the order of their random ids.
  std::ranges::sort(words);
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

std::string Racing::story(const v1::Race& race) const {
  const v1::GetRaceResponse seen = look(race);
  std::string text;
  for (const v1::RaceEvent& event : seen.events())
    text += (text.empty() ? "" : " ") +
            v1::RaceEvent::descriptor()->FindFieldByNumber(event.kind_case())->name();
  return text;
}

std::string Racing::board_of(const v1::Race& race) {
  return (race.game() == v1::GAME_BIRDS ? "birds.race." : "shapes.race.") + race.id();
}

}  // namespace stonecutter::test
