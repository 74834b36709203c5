#include <algorithm>
#include <atomic>
#include <iostream>

#include <fmt/format.h>

#include "cli/bot/bot_player.h"
#include "cli/bot/playlist_state.h"
#include "cli/bot/racing.h"
#include "cli/commands/command.h"
#include "cli/support/game_flags.h"
#include "cli/support/progress_bar.h"
#include "cli/support/remote.h"
#include "levels/parallel.h"
#include "wire/codec/json.h"

namespace stonecutter::cli {
namespace {

constexpr unsigned kMostAtOnce = 64;
constexpr const char* kMixed = "mixed";

class Bot final : public Command {
 public:
  std::vector<Flag> flags() override {
    std::vector<std::string> skills{kMixed};
    for (const levels::Skill& skill : levels::kSkills) skills.emplace_back(skill.name);
    return games_.with_flags(
        {server_flag(url_), ca_file_flag(trust_), games_.choice_flag("The game to play"),
         number_flag("--players", players_, 1, 100'000, "How many; up to 64 play at once"),
         number_flag("--levels", levels_, 0, 1'000'000,
                     "Levels for each to win; 0 only prints their runs"),
         choice_flag("--skill", skill_, skills, "How well they play"),
         choice_flag("--mode", mode_, {"endless", "daily", "race", "playlist"},
                     "The mode to play; endless, unless there is a --playlist"),
         text_flag("--playlist", "NAME", playlist_, "The playlist to play"),
         number_flag("--races", races_, 0, 1'000'000,
                     "Rated races for each to look for; 0 only prints their runs"),
         number_flag("--race-size", race_size_, 2, 8, "Racers in a rated race"),
         text_flag("--race-code", "CODE", race_code_, "Join this race instead"),
         bare_flag("--realtime", realtime_, "Take about as long over a try as a person"),
         seed_flag(seed_, "The same seed signs in as the same players")});
  }

  void run() override {
    check_flags();
    game_ = games_.chosen();
    if (!game_.tools->player_view && !game_.tools->solve)
      throw UsageError(game_.tools->cannot("solve levels, so no bot can play it"));
    if (mode() == v1::MODE_PLAYLIST) {
      const v1::Playlist playlist = playlist_now();
      if (levels_ > 0) require_open(playlist);
    }
    std::vector<std::string> reports(static_cast<std::size_t>(players_));
    {
      ProgressBar bar("playing", reports.size() * static_cast<std::size_t>(rounds()));
      levels::parallel_for(reports.size(), kMostAtOnce,
                           [&](std::size_t i) { reports[i] = play(i, bar); });
    }
    for (const std::string& report : reports) std::cout << report << '\n';
    if (mode() == v1::MODE_RACE && races_ > 0 && !raced_)
      throw std::runtime_error("no race took place; bots need opponents, so try --players 2");
    if (stopped_early_ > 0) {
      std::cerr << fmt::format("{} of {} bots stopped short of --levels: the playlist {} {}\n",
                               stopped_early_.load(), players_, playlist_,
                               playlist_now().state() == v1::PLAYLIST_STATE_ENDED
                                   ? "has ended"
                                   : "has no run left for them");
    }
  }

 private:
  void check_flags() const {
    if (mode_ == "playlist" && playlist_.empty())
      throw UsageError("--mode playlist needs --playlist");
    if (!playlist_.empty() && !mode_.empty() && mode_ != "playlist")
      throw UsageError("--playlist cannot go with --mode " + mode_);
    if (!race_code_.empty() && mode() != v1::MODE_RACE)
      throw UsageError("--race-code needs --mode race");
    if (!race_code_.empty() && races_ != 1) throw UsageError("--race-code is for one race");
  }

  [[nodiscard]] Client connect() const { return must(Client::connect(url_, {.trust = trust_})); }

  [[nodiscard]] v1::Playlist playlist_now() const {
    Client client = connect();
    return find_playlist(client, game_.name(), playlist_);
  }

  [[nodiscard]] v1::Mode mode() const {
    if (!playlist_.empty()) return v1::MODE_PLAYLIST;
    if (mode_ == "race") return v1::MODE_RACE;
    return mode_ == "daily" ? v1::MODE_DAILY : v1::MODE_ENDLESS;
  }

  [[nodiscard]] int rounds() const { return mode() == v1::MODE_RACE ? races_ : levels_; }

  [[nodiscard]] const levels::Skill& skill_of(std::size_t index) const {
    if (skill_ == kMixed) return levels::kSkills[index % levels::kSkills.size()];
    return *std::ranges::find(levels::kSkills, skill_, &levels::Skill::name);
  }

  // Returns one line of JSON.
  std::string play(std::size_t index, ProgressBar& bar) {
    Client client = connect();
    const std::string secret = fmt::format("stonecutter-bot-{}-{}", seed_, index + 1);
    const auto session = must(client.sign_in(secret, fmt::format("Bot {}", index + 1)));

    BotPlayer bot(client, game_, mode(), playlist_, skill_of(index),
                  levels::Random(seed_).fork(index), realtime_);
    for (int round = 0; round < rounds(); ++round) {
      if (mode() == v1::MODE_PLAYLIST) {
        if (!bot.win_a_playlist_level()) {
          ++stopped_early_;
          break;
        }
      } else if (mode() != v1::MODE_RACE) {
        bot.win_a_level();
      } else if (race_once(client, bot, {game_.name(), race_size_, race_code_})) {
        raced_ = true;
      }
      bar.advance();
    }
    std::vector<std::string> runs;
    for (const v1::Run& own : bot.runs()) runs.push_back(wire::to_json(own));
    const auto [wins, misses, skips, robots, losses] = bot.tally();
    return fmt::format(R"({{"player":{},"deviceSecret":"{}","skill":"{}","wins":{},"misses":{},)"
                       R"("skips":{},"robots":{},"losses":{},"runs":[{}]}})",
                       wire::to_json(session.player()), secret, skill_of(index).name, wins, misses,
                       skips, robots, losses, fmt::join(runs, ","));
  }

  std::string url_;
  Trust trust_;
  GameFlags games_;
  service::GameParts game_;
  int players_ = 1;
  int levels_ = 10;
  std::string skill_ = kMixed;
  std::string mode_;
  std::string playlist_;
  int races_ = 1;
  int race_size_ = 2;
  std::string race_code_;
  bool realtime_ = false;
  std::uint64_t seed_ = 1;
  std::atomic<bool> raced_ = false;
  std::atomic<int> stopped_early_ = 0;
};

}  // namespace

std::unique_ptr<Command> bot() { return std::make_unique<Bot>(); }

}  // namespace stonecutter::cli
