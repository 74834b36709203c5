#pragma once

#include <string>

#include "evidence/verify/export_check.h"

namespace stonecutter::test {

// The server's JWKS.
std::string keys_at(const std::string& http_url);

// As stonecutter-verify would.
evidence::ExportReport verify_export(
    const std::string& file, const std::string& jwks, const std::string& receipt = {},
    const std::vector<const evidence::ExportReader*>& more_games = {});

}  // namespace stonecutter::test
