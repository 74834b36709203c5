#pragma once

#include <string>

#include "evidence/verify/export_check.h"
#include "stonecutter/client.h"

namespace stonecutter::test {

// The board's whole file. `client` may be a temporary.
Result<std::string> export_text(auto&& client, const std::string& board) {
  std::string file;
  return client.export_board(board, [&](std::string_view part) { file += part; }).map([&] {
    return file;
  });
}

// The server's JWKS.
std::string keys_at(const std::string& http_url);

// As stonecutter-verify would.
evidence::ExportReport verify_export(
    const std::string& file, const std::string& jwks, const std::string& receipt = {},
    const std::vector<const evidence::ExportReader*>& more_games = {});

}  // namespace stonecutter::test
