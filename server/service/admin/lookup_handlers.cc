#include "service/admin/lookup_handlers.h"

#include <algorithm>

#include <boost/algorithm/string/trim.hpp>

#include "evidence/encoding.h"
#include "service/api/bulk_work.h"
#include "service/api/page.h"
#include "service/boards/messages.h"
#include "service/play/messages.h"
#include "service/players/audit_log.h"
#include "service/players/messages.h"
#include "service/players/text_checks.h"
#include "service/support/unicode_text.h"

namespace stonecutter::service {
namespace {

// A name does not fit a Page's position, so these tokens are of their own kind.
std::string page_token_at(const PlayerRecord& player) {
  return evidence::to_base64url(evidence::to_bytes({player.id}) + folded(player.display_name));
}

NamePosition position_in(const std::string& page_token, const std::string& folded_start) {
  if (page_token.empty()) return {folded_start};
  const std::string bytes = evidence::from_base64url(page_token).value_or("");
  if (bytes.size() < sizeof(Id) || !bytes.substr(sizeof(Id)).starts_with(folded_start))
    require_valid(rules::Fault{"pageToken", "is not from this search"});
  return {bytes.substr(sizeof(Id)), evidence::word_at(bytes, 0)};
}

// Those of the presets, and of the newest playlists.
std::vector<ProgressKey> few_of(std::vector<ProgressKey> keys) {
  std::vector<PlaylistNumber> playlists;
  for (const ProgressKey& key : keys) {
    if (key.mode.playlist != kNoPlaylist) playlists.push_back(key.mode.playlist);
  }
  if (playlists.size() <= kPlaylistsInSummary) return keys;
  std::ranges::sort(playlists, std::greater());
  std::erase_if(keys, [&](const ProgressKey& key) {
    return key.mode.playlist != kNoPlaylist && key.mode.playlist <= playlists[kPlaylistsInSummary];
  });
  return keys;
}

}  // namespace

Task<v1::FindPlayersResponse> LookupHandlers::find_players(const Caller&,
                                                           const v1::FindPlayersRequest& request) {
  // It is often pasted.
  const std::string text = boost::trim_copy(request.text());
  require_valid(check_search_text(text));
  const int wanted = Page("players", request.page_size(), {}).items_to_fetch();
  const std::string start = folded(text);
  const std::vector<PlayerRecord> exact = co_await exact_matches(text);
  std::vector<PlayerRecord> named;
  // Every name begins with nothing.
  if (!start.empty())
    named = co_await stores_.players.players_named(start, position_in(request.page_token(), start),
                                                   wanted);

  v1::FindPlayersResponse response;
  if (std::ssize(named) == wanted) {
    response.set_next_page_token(page_token_at(named.back()));
    named.pop_back();
  }
  std::erase_if(named, [&](const PlayerRecord& own) {
    return std::ranges::count(exact, own.id, &PlayerRecord::id) > 0;
  });
  if (request.page_token().empty()) named.insert(named.begin(), exact.begin(), exact.end());
  for (const PlayerRecord& player : named)
    *response.add_players() = to_message(player, context_.restrictions);
  co_return response;
}

// By its hash, a subject finds an account of 1.0.0 too.
Task<std::vector<PlayerRecord>> LookupHandlers::exact_matches(const std::string& text) {
  std::vector<Id> ids{parse_id(text)};
  const auto identity = co_await stores_.players.device(identities_->device_hash(text));
  if (identity && identity->player != ids.front()) ids.push_back(identity->player);
  co_return co_await stores_.players.players(std::move(ids));
}

Task<v1::GetPlayerSummaryResponse> LookupHandlers::get_player_summary(
    const Caller& caller, const v1::GetPlayerSummaryRequest& request) {
  const PlayerRecord player = co_await profiles_->named_player(request.player_id());
  v1::GetPlayerSummaryResponse summary;
  *summary.mutable_player() = to_message(player, context_.restrictions);
  const std::vector<ProgressKey> keys = few_of(co_await stores_.play.progress_keys(player.id));
  co_await context_.bulk.run(caller, add_records(player.id, keys, summary));
  for (v1::AuditEvent& event : *summary.mutable_audit_events())
    event.set_display_name(player.display_name);
  const Time now = context_.clock.now();
  std::vector<BoardId> boards = current_preset_boards(context_.games, now);
  for (const BoardId board : current_playlist_boards(context_.playlists, now)) {
    if (std::ranges::count(keys, ModeId::of(board.playlist), &ProgressKey::mode) > 0)
      boards.push_back(board);
  }
  co_await add_ranks(caller, player.id, std::move(boards), summary);
  co_return summary;
}

Task<> LookupHandlers::add_records(Id player, std::vector<ProgressKey> keys,
                                   v1::GetPlayerSummaryResponse& summary) {
  for (const DeviceRecord& device : co_await stores_.players.devices(player))
    *summary.add_devices() = to_message(device);
  for (const ProgressKey key : keys) {
    for (const RunRecord& run : co_await stores_.play.runs(key, {1, kLastTurn, kRunsInSummary}))
      *summary.add_runs() = to_message(run, context_, context_.clock.now());
  }
  for (const RunRecord& run : co_await stores_.play.flagged_runs_of(player, kUsualPageSize))
    *summary.add_flags() = flag_of(run);
  for (const AuditRecord& record :
       co_await stores_.audit.audit(player, Page::kLatest, kUsualPageSize))
    *summary.add_audit_events() = to_message(record);
}

Task<> LookupHandlers::add_ranks(const Caller& caller, Id player, std::vector<BoardId> boards,
                                 v1::GetPlayerSummaryResponse& summary) {
  for (const BoardId board : boards) {
    (co_await boards_->get(caller, board))->read([&](const Ranking& ranking) {
      const auto standing = ranking.of(player);
      if (!standing) return;
      v1::BoardRank& rank = *summary.add_ranks();
      rank.set_board(board_with(board, context_).name);
      rank.set_rank(static_cast<int>(ranking.place_at(standing->key) + 1));
      rank.set_total_size(static_cast<int>(ranking.size()));
      rank.set_score(standing->points());
      rank.set_run_id(format_id(standing->run));
    });
  }
}

Task<v1::ListBoardResultsResponse> LookupHandlers::list_board_results(
    const Caller& caller, const v1::ListBoardResultsRequest& request) {
  v1::ListBoardResultsResponse response;
  const Time now = context_.clock.now();
  const FoundBoard board = any_board_named(request.board(), context_, now);
  // A script may wait for a cup from the day that it is created.
  if (board.playlist && !board.has_begun(now)) {
    *response.mutable_board() = to_message(board, context_.games.name_of(board.id.game), now);
    co_return response;
  }
  // Before the entries are read, so that they show every flag.
  response.set_settled(co_await is_settled(board, now));
  v1::ListEntriesRequest wanted;
  wanted.set_board(board.name);
  wanted.set_page_size(request.page_size());
  wanted.set_page_token(request.page_token());
  const v1::ListEntriesResponse page = co_await leaderboards_->list_entries(caller, wanted);
  *response.mutable_board() = page.board();
  response.set_next_page_token(page.next_page_token());
  co_await context_.bulk.run(caller, add_results(page, response));
  co_return response;
}

// A move that was made once the board was final is numbered after all of the board's.
Task<bool> LookupHandlers::is_settled(const FoundBoard& board, Time now) {
  if (!board.is_final(now)) co_return false;
  const auto unseen = (co_await stores_.learned.learner_position()).next_move;
  co_await context_.feed.catch_up();
  co_return !unseen || board.is_final(*unseen);
}

Task<> LookupHandlers::add_results(const v1::ListEntriesResponse& page,
                                   v1::ListBoardResultsResponse& response) {
  std::vector<Id> player_ids;
  std::vector<Id> run_ids;
  for (const v1::Entry& entry : page.entries()) {
    player_ids.push_back(parse_id(entry.player_id()));
    run_ids.push_back(parse_id(entry.run_id()));
  }
  const auto players = co_await stores_.players.players(std::move(player_ids));
  const auto runs = co_await stores_.play.runs_by_id(std::move(run_ids));
  for (const v1::Entry& entry : page.entries()) {
    v1::BoardResult& result = *response.add_results();
    result.set_rank(entry.rank());
    result.set_player_id(entry.player_id());
    result.set_display_name(entry.display_name());
    result.set_score(entry.score());
    result.set_run_id(entry.run_id());
    // Either may have been deleted since the board was read.
    const auto player = std::ranges::find(players, parse_id(entry.player_id()), &PlayerRecord::id);
    if (player != players.end()) result.set_subject(player->subject);
    const auto run = std::ranges::find(runs, parse_id(entry.run_id()), &RunRecord::id);
    result.set_flagged(run != runs.end() && !run->flag.empty());
  }
}

}  // namespace stonecutter::service
