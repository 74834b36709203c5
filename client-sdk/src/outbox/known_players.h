#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace stonecutter::sdk {

// The *owner* of a move is a player's id or, until the server has said whose that is, the
// fingerprint of what they sign in with. It is empty for nobody.
inline constexpr char kFingerprintMark = '#';
inline bool is_fingerprint(std::string_view owner) { return owner.starts_with(kFingerprintMark); }

// Who has signed in with an outbox, so that a move can be given its owner with no server to ask.
class KnownPlayers {
 public:
  KnownPlayers() = default;
  explicit KnownPlayers(const std::string& text);
  // The oldest sign-ins are left out if there is no room. Their moves wait by fingerprint again.
  [[nodiscard]] std::string text(std::size_t room) const;

  // The player that a fingerprint last signed in as. Any other owner is given back.
  [[nodiscard]] std::string latest(const std::string& owner) const;
  // The first, who made what was filed under it. A deleted player's secret may be another's now.
  [[nodiscard]] std::string earliest(const std::string& owner) const;

  void add(const std::string& fingerprint, const std::string& player_id);
  void forget(const std::string& owner);

  // Whom the client was last.
  std::string last_owner;

 private:
  struct SignIn {
    std::string fingerprint;
    std::string player_id;
  };

  // Oldest first.
  std::vector<SignIn> sign_ins_;
};

}  // namespace stonecutter::sdk
