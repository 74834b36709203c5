#pragma once

#include <map>
#include <optional>
#include <shared_mutex>
#include <span>
#include <string>
#include <vector>

#include "service/game_parts.h"
#include "service/views/feed.h"

namespace stonecutter::service {

// A game that can be played on this server.
struct HostedGame : GameParts {
  GameNumber number = kNoGame;
};

// This server's games, and the names of all that the store has known. What was played in a game
// that this server lacks can still be read and erased. Any thread may call it.
class Games final : public View {
 public:
  // Throws one line for the operator if they cannot be served together.
  Games(const std::vector<GameParts>& given, StandInMaker make_stand_in);

  void apply(const Changes& changes) override;
  // Gives a number to each game that is new to the store. Call this before any of the rest.
  Task<> register_hosted(Feed& feed);

  [[nodiscard]] const std::vector<HostedGame>& hosted() const { return hosted_; }
  // The same, without their numbers.
  [[nodiscard]] std::span<const GameParts> parts() const { return parts_; }
  // Null if this server lacks it.
  [[nodiscard]] const HostedGame* find(GameNumber number) const;
  // Throws a Refusal if this server lacks it.
  [[nodiscard]] const HostedGame& require(GameNumber number) const;

  // For what is stored of a known game, hosted or not.
  [[nodiscard]] const evidence::ExportReader& reader_of(GameNumber number) const;

  // Hosted or not.
  [[nodiscard]] std::vector<GameNumber> known() const;
  // Empty, and kNoGame, if there is no such game.
  [[nodiscard]] std::string_view name_of(GameNumber number) const;
  [[nodiscard]] GameNumber number_of(std::string_view name) const;

  // The one that a request's `game` or `game_name` means. Throws a Refusal if there is none.
  [[nodiscard]] GameNumber named_in(const auto& request) const {
    return named(request.game(), request.game_name());
  }
  // The same for a request that may leave both out.
  [[nodiscard]] std::optional<GameNumber> named_if_any(const auto& request) const {
    if (request.game() == v1::GAME_UNSPECIFIED && request.game_name().empty()) return std::nullopt;
    return named_in(request);
  }

 private:
  [[nodiscard]] GameNumber named(v1::Game value, std::string_view name) const;
  [[nodiscard]] GameNumber next_number() const;

  std::vector<GameParts> parts_;
  std::vector<HostedGame> hosted_;  // Fixed once registered, so a move takes no lock.
  StandInMaker make_stand_in_;

  mutable std::shared_mutex mutex_;
  mutable std::map<GameNumber, std::shared_ptr<const evidence::ExportReader>> stand_ins_;
  std::map<GameNumber, std::string> names_;  // None is ever changed or removed.
};

}  // namespace stonecutter::service
