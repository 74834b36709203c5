#include "cli/bot/bot_player.h"

#include "cli/support/remote.h"
#include "levels/play/tactics.h"
#include "levels/workshop.h"
#include "wire/convert.h"

namespace stonecutter::cli {
namespace {

constexpr int kMostSkipsInARow = 200;

}  // namespace

BotPlayer::BotPlayer(Client& client, v1::Game game, v1::Mode mode, const levels::Skill& skill,
                     levels::Random random)
    : client_(&client),
      game_(game),
      mode_(mode),
      skill_(skill),
      random_(random),
      progress_(must(client.get_current_level(game, mode))) {}

void BotPlayer::win_a_level() {
  for (int skips = 0; !play_level(); ++skips) {
    if (skips == kMostSkipsInARow)
      throw std::runtime_error("the levels dealt are too hard for a bot; try --skill expert");
  }
}

std::vector<v1::Run> BotPlayer::runs() {
  std::vector<v1::Run> all;
  v1::ListRunsRequest request;
  request.set_game(game_);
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
  const rules::Puzzle puzzle = wire::puzzle_from(progress_.level()).value();
  const auto challenge = levels::workshop_of(puzzle).challenge(puzzle);
  levels::Player player(*challenge, skill_, levels::Random(random_.bits()));
  for (int misses = 0; progress_.phase() != v1::PHASE_FINISHED; ++misses) {
    const rules::RunState state{static_cast<rules::Phase>(progress_.phase()),
                                progress_.tries_left(), progress_.robots()};
    if (const auto command = levels::choose_command(state, misses, random_);
        command && mode_ == v1::MODE_ENDLESS) {
      ++(*command == rules::Command::kSkip ? tally_.skips : tally_.robots);
      return submit(wire::to_message(*command));
    }
    const bool won = submit(wire::to_message(player.next_try()));
    ++(won ? tally_.wins : tally_.misses);
    if (won) break;
  }
  return true;
}

bool BotPlayer::submit(const v1::Move& move) {
  const auto reply = must(client_->submit_move(game_, progress_.turn(), move, mode_));
  const bool was_playing = progress_.phase() == v1::PHASE_PLAYING;
  if (was_playing && reply.progress().phase() != v1::PHASE_PLAYING && !reply.outcome().won())
    ++tally_.losses;
  progress_ = reply.progress();
  return reply.outcome().won();
}

}  // namespace stonecutter::cli
