#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "evidence/crypto.h"
#include "evidence/jwt.h"
#include "evidence/verify/entry_check.h"
#include "service/ports/board_store.h"
#include "service/views/playlist.h"

namespace stonecutter::service {

// Makes the lines of one export, each with its LF. Ask for them in the order below.
class ExportWriter {
 public:
  std::string header(const evidence::BoardTerms& terms, const std::string& issuer, Time as_of,
                     const Playlist* playlist = nullptr);
  // Given all its levels. Those that are new come first, on lines of their own while there is room.
  std::string entry(v1::ExportEntry entry);
  // Nothing once all the entries' players are listed.
  std::optional<std::string> more_player_ids();
  std::string omissions(const std::vector<Omission>& some);
  std::string signature(const evidence::SigningKey& key);

  // How many have been written.
  [[nodiscard]] std::size_t entries() const { return players_.size(); }

 private:
  std::string text_of(const v1::ExportLine& line);

  evidence::Sha256 digest_;
  std::unordered_set<std::string> shared_levels_;
  std::deque<Id> players_;
  std::size_t listed_ = 0;
};

}  // namespace stonecutter::service
