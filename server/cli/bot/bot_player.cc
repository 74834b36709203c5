#include "cli/bot/bot_player.h"

#include <chrono>
#include <thread>
#include <utility>

#include "cli/support/remote.h"
#include "levels/level_tools.h"
#include "levels/play/tactics.h"
#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

constexpr int kMostSkipsInARow = 200;
constexpr int kMostMissesInARace = 500;
// A playlist may give any number of tries and of runs, so the bot sets its own bounds.
constexpr int kMostMissesOnAPlaylistLevel = 30;
constexpr int kMostMovesWithoutAWin = 500;
constexpr const char* kTooHard = "the levels dealt are too hard for a bot; try --skill expert";

// A few seconds of thought, and then the try itself.
std::chrono::milliseconds time_to_play(const rules::Puzzle& puzzle, const rules::Try& attempt,
                                       levels::Random& random) {
  const std::chrono::milliseconds thought(2'000 + (random.bits() % 4'000));
  return thought + std::chrono::milliseconds(
                       rules::playing_time(puzzle, rules::judge(puzzle, attempt, false)));
}

}  // namespace

BotPlayer::BotPlayer(Client& client, const service::GameParts& game, v1::Mode mode,
                     std::string playlist, const levels::Skill& skill, levels::Random random,
                     bool realtime)
    : client_(&client),
      parts_(game),
      mode_(mode),
      playlist_(std::move(playlist)),
      skill_(skill),
      random_(random),
      realtime_(realtime),
      solver_(*game.tools, skill) {
  if (mode != v1::MODE_RACE) fetch_progress();
}

void BotPlayer::win_a_level() {
  for (int skips = 0; !play_level(); ++skips) {
    if (skips == kMostSkipsInARow) throw std::runtime_error(kTooHard);
  }
}

bool BotPlayer::win_a_playlist_level() {
  const int beaten = tally_.wins + tally_.robots;
  while (tally_.wins + tally_.robots == beaten) {
    const bool playing = progress_.phase() == v1::PHASE_PLAYING;
    if (!playing && !progress_.can_restart()) return false;
    if (moves_since_a_win_ >= kMostMovesWithoutAWin) throw std::runtime_error(kTooHard);
    if (playing) {
      play_level();
    } else {
      play_command(rules::Command::kRestart);
    }
  }
  return true;
}

bool BotPlayer::play_race() {
  fetch_progress();
  while (progress_.phase() == v1::PHASE_PLAYING) {
    if (!play_level()) return false;
  }
  return true;
}

std::vector<v1::Run> BotPlayer::runs() {
  std::vector<v1::Run> all;
  v1::ListRunsRequest request;
  wire::ask_for_game(request, parts_.name());
  request.set_mode(mode_);
  request.set_playlist(playlist_);
  do {
    const auto page = must(client_->list_runs(request));
    all.insert(all.end(), page.runs().begin(), page.runs().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  for (v1::Run& run : all) run.clear_receipt();
  return all;
}

bool BotPlayer::play_level() {
  const rules::Puzzle puzzle = parts_.codec->stored_puzzle_from(progress_.level()).value();
  const auto view = parts_.tools->player_view ? parts_.tools->player_view(puzzle) : nullptr;
  std::optional<levels::SimulatedPlayer> player;
  if (view) player.emplace(*view, skill_, levels::Random(random_.bits()));
  if (!view && progress_.phase() != v1::PHASE_FINISHED && !solver_.begin(puzzle))
    return play_command(way_out());
  for (int misses = 0; progress_.phase() != v1::PHASE_FINISHED; ++misses) {
    if (const auto command = choose_command(misses)) return play_command(*command);
    if (mode_ == v1::MODE_RACE && misses == kMostMissesInARace) return false;
    const rules::Try attempt = player ? player->next_try() : solver_.next_try(random_);
    if (realtime_) std::this_thread::sleep_for(time_to_play(puzzle, attempt, random_));
    const std::optional<bool> won = submit(parts_.codec->to_message(attempt));
    if (!won) return false;
    ++(*won ? tally_.wins : tally_.misses);
    if (*won) break;
  }
  return true;
}

std::optional<rules::Command> BotPlayer::choose_command(int misses) {
  const rules::RunState state{static_cast<rules::Phase>(progress_.phase()), progress_.tries_left(),
                              progress_.robots()};
  const auto command = levels::choose_command(state, misses, random_);
  if (mode_ == v1::MODE_ENDLESS) return command;
  if (mode_ != v1::MODE_PLAYLIST) return std::nullopt;
  if (progress_.tries_left() == 0 && misses >= kMostMissesOnAPlaylistLevel)
    return progress_.robots() > 0 ? rules::Command::kRobot : way_out();
  if (command == rules::Command::kSkip && !progress_.can_skip()) return std::nullopt;
  return command;
}

rules::Command BotPlayer::way_out() const {
  return progress_.can_skip() ? rules::Command::kSkip : rules::Command::kResign;
}

bool BotPlayer::play_command(rules::Command command) {
  const std::optional<bool> won = submit(wire::to_message(command));
  if (won && command == rules::Command::kSkip) ++tally_.skips;
  if (won && command == rules::Command::kRobot) ++tally_.robots;
  return won.value_or(false);
}

void BotPlayer::fetch_progress() {
  progress_ = must(mode_ == v1::MODE_PLAYLIST ? client_->get_current_level(parts_.name(), playlist_)
                                              : client_->get_current_level(parts_.name(), mode_));
}

std::optional<bool> BotPlayer::submit(const v1::Move& move) {
  const bool in_playlist = mode_ == v1::MODE_PLAYLIST;
  auto result = in_playlist ? client_->submit_move(parts_.name(), progress_.turn(), move, playlist_)
                            : client_->submit_move(parts_.name(), progress_.turn(), move, mode_);
  ++moves_since_a_win_;
  if (!result && (in_playlist || mode_ == v1::MODE_RACE) &&
      (result.error().reason == "MOVE_NOT_ALLOWED" || result.error().reason == "STALE_TURN")) {
    // The next period may have begun.
    if (in_playlist) fetch_progress();
    return std::nullopt;
  }
  const auto reply = must(std::move(result));
  const bool won = reply.outcome().won();
  const bool run_ended =
      progress_.phase() == v1::PHASE_PLAYING && reply.progress().phase() != v1::PHASE_PLAYING;
  // Skipping a list's last level completes the run.
  if (run_ended && !won && !move.has_skip()) ++tally_.losses;
  if (won) moves_since_a_win_ = 0;
  progress_ = reply.progress();
  return won;
}

}  // namespace stonecutter::cli
