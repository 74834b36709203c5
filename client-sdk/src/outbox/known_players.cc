#include "known_players.h"

#include <algorithm>
#include <ranges>
#include <sstream>

namespace stonecutter::sdk {

// A line for the last owner, and one for each sign-in.
KnownPlayers::KnownPlayers(const std::string& text) {
  std::istringstream lines(text);
  std::getline(lines, last_owner);
  for (SignIn next; lines >> next.fingerprint >> next.player_id;) sign_ins_.push_back(next);
}

std::string KnownPlayers::text(std::size_t room) const {
  std::string lines;
  for (const SignIn& next : std::views::reverse(sign_ins_)) {
    const std::string line = '\n' + next.fingerprint + ' ' + next.player_id;
    if (last_owner.size() + line.size() + lines.size() > room) break;
    lines.insert(0, line);
  }
  return last_owner + lines;
}

std::string KnownPlayers::latest(const std::string& owner) const {
  const auto found =
      std::ranges::find(sign_ins_.rbegin(), sign_ins_.rend(), owner, &SignIn::fingerprint);
  return found == sign_ins_.rend() ? owner : found->player_id;
}

std::string KnownPlayers::earliest(const std::string& owner) const {
  const auto found = std::ranges::find(sign_ins_, owner, &SignIn::fingerprint);
  return found == sign_ins_.end() ? owner : found->player_id;
}

void KnownPlayers::add(const std::string& fingerprint, const std::string& player_id) {
  std::erase_if(sign_ins_, [&](const SignIn& known) {
    return known.fingerprint == fingerprint && known.player_id == player_id;
  });
  sign_ins_.push_back({fingerprint, player_id});
}

void KnownPlayers::forget(const std::string& owner) {
  std::erase_if(sign_ins_, [&](const SignIn& known) { return known.player_id == owner; });
  if (last_owner == owner) last_owner.clear();
}

}  // namespace stonecutter::sdk
