// Holds the sources to docs/architecture.md. It runs in the project's root folder.
#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "support/temp_folder.h"

namespace stonecutter::test {
namespace {

// What a room may include besides itself, by the start of the path. "stonecutter/" is the SDK,
// and "stonecutter/v1/" the protos.
const std::map<std::string, std::set<std::string>>& arrows() {
  static const std::map<std::string, std::set<std::string>> allowed{
      {"rules", {}},
      {"telemetry", {}},
      {"web", {}},
      {"levels", {"rules/"}},
      {"learning", {"rules/"}},
      {"wire", {"rules/", "stonecutter/v1/"}},
      {"evidence", {"rules/", "stonecutter/v1/", "wire/"}},
      {"games", {"evidence/", "levels/", "rules/", "wire/"}},
      {"service",
       {"evidence/", "learning/", "levels/", "rules/", "stonecutter/v1/", "telemetry/", "wire/"}},
      {"store",
       {"evidence/crypto.h", "evidence/encoding.h", "learning/state.h", "service/limits.h",
        "service/ports/", "service/support/", "telemetry/"}},
      {"net",
       {"evidence/encoding.h", "evidence/openssl.h", "grpc/", "service/api/", "service/support/",
        "telemetry/", "web/", "wire/codec/"}},
      {"cli",
       {"evidence/", "games/built_in.h", "games/custom/", "games/program/", "levels/", "net/",
        "rules/", "service/", "stonecutter/", "store/", "telemetry/", "wire/"}}};
  return allowed;
}

struct Include {
  std::filesystem::path file;
  std::string path;
  bool own;  // In quotes, as the project's own headers are.
};

std::vector<Include> includes_under(const std::string& folder) {
  std::vector<Include> includes;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const auto extension = entry.path().extension();
    std::istringstream source(extension == ".cc" || extension == ".h" ? contents_of(entry) : "");
    for (std::string line; std::getline(source, line);) {
      if (!line.starts_with("#include ")) continue;
      includes.push_back(
          {entry, line.substr(10, line.find_first_of("\">", 10) - 10), line[9] == '"'});
    }
  }
  EXPECT_FALSE(includes.empty()) << folder;
  return includes;
}

bool starts_with_any(const std::string& path, const std::set<std::string>& starts) {
  return std::ranges::any_of(starts,
                             [&](const std::string& start) { return path.starts_with(start); });
}

// Those that all games share, or one game's own.
bool is_rules(const std::string& path) {
  return path.find("/rules/") != std::string::npos && !path.starts_with("server/web/");
}

// The first folder or file of a path below `root`.
std::string part_of(const std::string& path, const std::string& root) {
  return path.substr(root.size(), path.find('/', root.size()) - root.size());
}

// Each folder of server/games that has a Room.
std::set<std::string> built_in_games() {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator("server/games")) {
    if (std::filesystem::exists(entry.path() / "room.h")) names.insert(entry.path().filename());
  }
  EXPECT_FALSE(names.empty());
  return names;
}

TEST(Architecture, IncludesFollowTheArrows) {
  for (const auto& [file, path, own] : includes_under("server")) {
    const std::string room = *++file.begin();
    EXPECT_TRUE(!own || path.starts_with(room + "/") || starts_with_any(path, arrows().at(room)))
        << file << " includes " << path;
  }
  for (const auto& [file, path, own] : includes_under("client-sdk")) {
    // Only the optional prediction and the C API reach into the server's folder.
    const std::string part = *++file.begin();
    const bool predicts = part == "c" || part == "rules";
    EXPECT_TRUE(!own || !arrows().contains(path.substr(0, path.find('/'))) ||
                (predicts && starts_with_any(path, {"games/", "rules/", "wire/game_codec.h"})))
        << file << " includes " << path;
  }
}

TEST(Architecture, NoIncludeRunsUpwardsInTheService) {
  // From the bottom. What is not listed, the wiring, is at the top.
  const std::vector<std::string> floors{
      "limits.h", "game_parts.h", "options.h", "support",   "ports", "views",
      "api",      "judging",      "catalogue", "playlists", "play",  "learning",
      "races",    "boards",       "identity",  "players",   "admin", "chores"};
  for (const auto& [file, path, own] : includes_under("server/service")) {
    if (!path.starts_with("service/")) continue;
    EXPECT_LE(std::ranges::find(floors, part_of(path, "service/")) - floors.begin(),
              std::ranges::find(floors, part_of(file, "server/service/")) - floors.begin())
        << file << " includes " << path;
  }
}

TEST(Architecture, OnlyItsOwnRoomsAndTheListsNameAGame) {
  const std::set<std::string> lists{"server/games/built_in.h", "server/web/src/games/built_in.ts"};
  const std::set<std::string> games = built_in_games();
  for (const auto& entry : std::filesystem::recursive_directory_iterator("server")) {
    const std::string file = entry.path();
    if (!entry.is_regular_file() || lists.contains(file)) continue;
    std::string text = file + "\n" + contents_of(file);
    std::ranges::transform(text, text.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    for (const std::string& game : games) {
      if (file.find("/games/" + game + "/") != std::string::npos) continue;
      EXPECT_EQ(text.find(game), std::string::npos) << file << " names " << game;
    }
  }
}

TEST(Architecture, ThePlayPathNamesNoMode) {
  for (const auto& entry : std::filesystem::directory_iterator("server/service/play")) {
    for (const char* name : {"kDaily", "kRace", "MODE_"})
      EXPECT_EQ(contents_of(entry).find(name), std::string::npos) << entry << " names " << name;
  }
}

TEST(Architecture, TheRulesUseOnlyTheDeterministicPartsOfTheStandardLibrary) {
  const std::set<std::string> allowed{
      "algorithm", "array",    "bit",       "bitset",           "compare",
      "cstddef",   "cstdint",  "exception", "initializer_list", "limits",
      "new",       "optional", "span",      "string",           "string_view",
      "utility",   "variant",  "vector"};
  for (const auto& [file, path, own] : includes_under("server")) {
    if (!is_rules(file.string())) continue;
    EXPECT_TRUE(own ? is_rules("/" + path) : allowed.contains(path))
        << file << " includes " << path;
  }
}

TEST(Architecture, SlowHeadersStayInSourceFilesAndOutOfTheSdksInterface) {
  for (const auto& [file, path, own] : includes_under("server")) {
    EXPECT_FALSE(file.extension() == ".h" &&
                 starts_with_any(path, {"boost/beast", "grpcpp/", "CLI/", "spdlog/"}))
        << file;
  }
  for (const auto& [file, path, own] : includes_under("client-sdk/include")) {
    EXPECT_FALSE(starts_with_any(path, {"boost/", "grpc"})) << file;
  }
}

}  // namespace
}  // namespace stonecutter::test
