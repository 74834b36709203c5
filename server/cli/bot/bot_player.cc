#include "cli/bot/bot_player.h"

#include <chrono>
#include <thread>

#include "cli/support/remote.h"
#include "levels/level_tools.h"
#include "levels/play/tactics.h"
#include "wire/game_names.h"

namespace stonecutter::cli {
namespace {

constexpr int kMostSkipsInARow = 200;
constexpr int kMostMissesInARace = 500;

// A few seconds of thought, and then the try itself.
std::chrono::milliseconds time_to_play(const rules::Puzzle& puzzle, const rules::Try& attempt,
                                       levels::Random& random) {
  const std::chrono::milliseconds thought(2'000 + (random.bits() % 4'000));
  return thought + std::chrono::milliseconds(
                       rules::playing_time(puzzle, rules::judge(puzzle, attempt, false)));
}

}  // namespace

BotPlayer::BotPlayer(Client& client, const service::GameParts& game, v1::Mode mode,
                     const levels::Skill& skill, levels::Random random, bool realtime)
    : client_(&client),
      parts_(game),

      mode_(mode),
      skill_(skill),
      random_(random),
      realtime_(realtime),
      solver_(*game.tools, skill) {
  if (mode != v1::MODE_RACE) progress_ = must(client.get_current_level(game.name(), mode));
}

void BotPlayer::win_a_level() {
  for (int skips = 0; !play_level(); ++skips) {
    if (skips == kMostSkipsInARow)
      throw std::runtime_error("the levels dealt are too hard for a bot; try --skill expert");
  }
}

bool BotPlayer::play_race() {
  progress_ = must(client_->get_current_level(parts_.name(), mode_));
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
  if (!view && progress_.phase() != v1::PHASE_FINISHED && !solver_.begin(puzzle)) return give_up();
  for (int misses = 0; progress_.phase() != v1::PHASE_FINISHED; ++misses) {
    const rules::RunState state{static_cast<rules::Phase>(progress_.phase()),
                                progress_.tries_left(), progress_.robots()};
    if (const auto command = levels::choose_command(state, misses, random_);
        command && mode_ == v1::MODE_ENDLESS) {
      ++(*command == rules::Command::kSkip ? tally_.skips : tally_.robots);
      return submit(wire::to_message(*command)).value_or(false);
    }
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

bool BotPlayer::give_up() {
  if (progress_.can_skip()) ++tally_.skips;
  submit(wire::to_message(progress_.can_skip() ? rules::Command::kSkip : rules::Command::kResign));
  return false;
}

std::optional<bool> BotPlayer::submit(const v1::Move& move) {
  auto result = client_->submit_move(parts_.name(), progress_.turn(), move, mode_);
  if (!result && mode_ == v1::MODE_RACE &&
      (result.error().reason == "MOVE_NOT_ALLOWED" || result.error().reason == "STALE_TURN"))
    return std::nullopt;
  const auto reply = must(std::move(result));
  const bool was_playing = progress_.phase() == v1::PHASE_PLAYING;
  if (was_playing && reply.progress().phase() != v1::PHASE_PLAYING && !reply.outcome().won())
    ++tally_.losses;
  progress_ = reply.progress();
  return reply.outcome().won();
}

}  // namespace stonecutter::cli
