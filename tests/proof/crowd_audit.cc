#include <algorithm>
#include <set>

#include "proof/crowd.h"
#include "stonecutter/v1/board_export.pb.h"
#include "stonecutter/v1/race_service.pb.h"
#include "support/exports.h"
#include "support/sums_game.h"

namespace stonecutter::test {

Words Crowd::audit(const std::string& http_url, const std::vector<std::size_t>* at_least) {
  constexpr std::chrono::minutes kAmple{2};
  Client client = ok(Client::connect(http_url, {.deadline = kAmple, .attempt_timeout = kAmple}));
  for (std::size_t index = 0; const Member& member : members_) {
    ok(client.sign_in(member.secret));
    audit_member(member, client, at_least != nullptr ? at_least->at(index++) : member.told.size(),
                 at_least == nullptr);
  }
  const std::string keys = keys_at(http_url);
  ranks_.clear();
  std::set<std::string> boards{"birds.rating"};
  for (const Member& member : members_) boards.merge(member.pastime.boards());
  for (const std::string& board : boards) audit_board(client, board, keys);
  for (const auto& [id, race] : races_) {
    audit_race(client, race);
    audit_board(client, "birds.race." + id, keys);
  }
  return std::exchange(problems_, {});
}

void Crowd::audit_member(const Member& member, Client& client, std::size_t needed, bool exact) {
  Words stored;
  int races = 0;
  int rated = 0;
  std::string token;
  do {
    const auto page = ok(client.export_player(token));
    for (const v1::PlayerHistory& history : page.histories()) {
      for (const v1::PastMove& past : history.moves())
        stored.push_back(record_of(past.turn(), past.move(), past.outcome()));
      for (const v1::Race& race : history.races()) races_[race.id()] = race;
      races += history.races_size();
      rated = history.rating().races();
    }
    token = page.next_page_token();
  } while (!token.empty());
  std::ranges::reverse(stored);
  const auto agreed =
      static_cast<std::size_t>(std::ranges::mismatch(stored, member.told).in1 - stored.begin());
  if (agreed < needed || (exact && stored.size() != needed)) {
    report(member.secret + " was told of " + std::to_string(needed) + " moves; " +
           std::to_string(stored.size()) + " are stored, and the first " + std::to_string(agreed) +
           " agree");
  }
  if (rated != races)
    report(member.secret + " ran " + std::to_string(races) + " races and was rated " +
           std::to_string(rated) + " times");
}

void Crowd::audit_race(Client& client, const v1::Race& race) {
  v1::GetRaceRequest request;
  request.set_race_id(race.id());
  const auto events = ok(client.get_race(request)).events();
  if (events.size() != race.last_event() || !events.rbegin()->has_result() ||
      std::ranges::count_if(events, &v1::RaceEvent::has_result) != 1)
    report("race " + race.id() + " did not end exactly once");
}

void Crowd::audit_board(Client& client, const std::string& board, const std::string& keys) {
  std::string file;
  ok(client.export_board(board, [&](std::string_view part) { file += part; }));
  const SumsGame sums;
  const evidence::ExportReport verdict =
      verify_export(file, keys, {}, {sums.parts().export_reader});
  if (!verdict.problem.empty()) report(board + ": " + verdict.problem);
  if (board.find(".race.") != std::string::npos) return;
  // A new week may have begun, and there may have been no race.
  if (verdict.moves == 0 && !board.ends_with(".weekly") && !board.ends_with(".rating"))
    report(board + " has no move to verify");

  // The export is read from the store, and the list from memory.
  v1::ListEntriesRequest request;
  request.set_board(board);
  const auto listed = ok(client.list_entries(request));
  Words lines = lines_of(file);
  std::erase_if(lines, [](const std::string& line) { return line.starts_with(R"({"level")"); });
  if (listed.total_size() != verdict.entries)
    report(board + " lists other entries than it exports");
  for (int i = 0; i < std::min(listed.entries_size(), verdict.entries); ++i) {
    const std::string entry = parse<v1::ExportLine>(lines.at(static_cast<std::size_t>(i) + 1))
                                  .entry()
                                  .entry()
                                  .ShortDebugString();
    if (entry != listed.entries(i).ShortDebugString())
      report(board + " lists other ranks than it exports");
    ranks_ += entry + "\n";
  }
}

}  // namespace stonecutter::test
