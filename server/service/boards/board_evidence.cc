#include "service/boards/board_evidence.h"

#include <algorithm>
#include <set>

#include "service/api/fields.h"
#include "service/boards/messages.h"
#include "service/play/messages.h"

namespace stonecutter::service {
namespace {

// A run that goes on may have scored again since the board was read. Those moves are left out.
void cut_at_score(std::vector<MoveRecord>& moves, const evidence::Board& board, int score) {
  const auto overshoots = [&](const MoveRecord& move) {
    if (board.holds(move.time)) score -= stored_message<v1::Outcome>(move.outcome).points();
    return score < 0;
  };
  moves.erase(std::ranges::find_if(moves, overshoots), moves.end());
}

}  // namespace

BoardEvidence::BoardEvidence(const HandlerContext& context, Stores stores, Catalogue& catalogue,
                             PeriodLevels& periods, RaceUpdater& updater, LoadedBoards& boards)
    : context_(context),
      stores_(stores),
      catalogue_(&catalogue),
      periods_(&periods),
      updater_(&updater),
      boards_(&boards) {}

Task<> BoardEvidence::require_public(const FoundBoard& board, Time now) {
  if (board.playlist && board.playlist->definition.secret()) {
    // Another replica may have given it a later end at the last moment.
    if (board.has_ended(now) && !board.is_final(now)) co_await context_.feed.catch_up();
    if (!board.has_ended(now) || !board_with(board.id, context_).has_ended(now)) {
      throw Refusal(Reason::kNotYetPublic,
                    "the playlist's levels and moves are secret until its period ends");
    }
  }
  if (board.kind == BoardKind::kDaily && !board.has_ended(now)) {
    throw Refusal(
        Reason::kNotYetPublic,
        "the daily challenge's levels and moves are secret until its day ends, at midnight UTC");
  }
  if (board.kind == BoardKind::kRace) co_await race_of(board.id);
}

Task<Race> BoardEvidence::race_of(BoardId board) {
  auto race = co_await updater_->settle(board.race, context_.clock.now());
  if (!race || race->game() != board.game || race->stored().state() == v1::RACE_STATE_CANCELED)
    throw Refusal(Reason::kNotFound,
                  rules::Fault{"board", "no race of this game with this id was run"});
  if (!race->has_ended())
    throw Refusal(Reason::kNotYetPublic, "a race's levels and moves are secret until it ends");
  co_return std::move(*race);
}

std::optional<Standing> BoardEvidence::Contents::next() {
  if (ready.empty() && snapshot) std::ranges::copy(snapshot->next(), std::back_inserter(ready));
  if (ready.empty()) return std::nullopt;
  const Standing first = ready.front();
  ready.pop_front();
  return first;
}

Task<BoardEvidence::Contents> BoardEvidence::contents(const Caller& caller, FoundBoard board) {
  const BoardId id = board.id;
  const evidence::ExportReader& reader = context_.games.reader_of(id.game);
  Contents contents{board,
                    {&reader, board.as_exported()},
                    {stores_.boards, stores_.players, context_.bulk, caller, id}};
  contents.terms.versions = {&reader.game()};
  if (board.kind == BoardKind::kRace) {
    co_await add_race(id, contents);
    co_return contents;
  }
  contents.snapshot = std::make_unique<LiveBoard::Snapshot>(co_await boards_->get(caller, id));
  co_await contents.omissions.gather(contents.snapshot->moderated());
  if (!board.shares_levels()) co_return contents;
  for (const LevelRecord& level :
       co_await (board.playlist ? periods_->list(*board.playlist, id.start)
                                : stores_.levels.levels_of_day(id.game, id.start)))
    contents.terms.level_ids.push_back(level.id);
  co_return contents;
}

Task<> BoardEvidence::add_race(BoardId board, Contents& contents) {
  const Race race = co_await race_of(board);
  const v1::Race& result = race.stored();
  contents.terms.level_ids.assign(result.level_ids().begin(), result.level_ids().end());
  contents.terms.race = result;
  for (const v1::Racer& racer : result.racers()) {
    const Id id = parse_id(racer.run_id());
    const auto run = co_await stores_.play.run(id);
    if (const auto reason = run ? why_omitted(*run) : OmissionReason::kDeleted) {
      contents.omissions.add({id, *reason});
    } else {
      const Time reached =
          racer.has_last_win_time() ? time_of(racer.last_win_time()) : race.start_time();
      contents.ready.emplace_back(
          Score{board, run->key.player, id, racer.levels_beaten(), reached});
    }
  }
}

std::optional<OmissionReason> BoardEvidence::why_omitted(const RunRecord& run) const {
  if (run.status != RunStatus::kCounted)
    return run.status == RunStatus::kHeld ? OmissionReason::kHeld : OmissionReason::kVoided;
  if (context_.restrictions.of(run.key.player).banned) return OmissionReason::kBanned;
  return std::nullopt;
}

Task<std::optional<v1::ExportEntry>> BoardEvidence::entry_of(const FoundBoard& board,
                                                             const Standing& standing,
                                                             std::size_t place) {
  const auto run = co_await stores_.play.run(standing.run);
  if (!run) co_return std::nullopt;
  auto moves = co_await moves_of(*run, run->first_turn, kLastTurn);
  // A run is marked before its moves go, and a player goes before their history.
  if (run->first_turn + std::ssize(moves) <= run->last_turn &&
      (co_await stores_.play.run(run->id)).value_or(*run).moves_removed)
    co_return std::nullopt;
  const auto players = co_await stores_.players.players({standing.player});
  if (players.empty()) co_return std::nullopt;

  v1::ExportEntry entry;
  *entry.mutable_entry() = to_message(standing, place, players[0].display_name);
  entry.set_start_tries(moves.empty() ? rules::first_tries(board.format) : moves.front().tries);
  cut_at_score(moves, board, standing.points());
  co_await add_moves(moves, *entry.mutable_moves(), *entry.mutable_levels());
  // The chain that was stored as the run was played is the better witness, where it is of these
  // moves.
  const bool whole = run->first_turn + std::ssize(moves) == run->last_turn + 1;
  entry.set_chain(evidence::to_hex(
      whole ? run->chain : co_await chain_of(*run, board, entry.start_tries(), moves)));
  co_return entry;
}

Task<std::string> BoardEvidence::chain_of(const RunRecord& run, const evidence::Board& board,
                                          int start_tries, const std::vector<MoveRecord>& moves) {
  const wire::GameCodec& codec = context_.games.reader_of(run.key.game).codec();
  std::string head = evidence::start_chain(
      {run.key.player, run.id, &codec.game(), run.key.mode.kind, start_tries, &board});
  for (const MoveRecord& past : moves) {
    const auto level = co_await catalogue_->level(past.level);
    const auto move = codec.move_from(stored_message<v1::Move>(past.move));
    if (!move) break;
    head = evidence::extend_chain(head, level->dealt, past.turn, past.time, *move);
  }
  co_return head;
}

Task<> BoardEvidence::add_moves(const std::vector<MoveRecord>& oldest_first, Moves& moves,
                                Levels& levels) {
  std::set<LevelNumber> added;
  for (const MoveRecord& move : oldest_first) {
    *moves.Add() = to_message(move);
    if (!added.insert(move.level).second) continue;
    const auto level = co_await catalogue_->level(move.level);
    v1::Level& message = *levels.Add() = stored_message<v1::Level>(level->public_message);
    message.set_rules_version(level->proved_version);
  }
}

Task<std::vector<MoveRecord>> BoardEvidence::moves_of(const RunRecord& run, int first_turn,
                                                      int count) {
  const int last_turn = std::min(run.last_turn, to_turn(std::int64_t{first_turn} + count - 1));
  auto moves = co_await stores_.play.moves(run.key, {first_turn, last_turn, count});
  std::ranges::reverse(moves);
  co_return moves;
}

}  // namespace stonecutter::service
