// Holds the sources to docs/architecture.md. It runs in the project's root folder.
#include <algorithm>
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
      {"wire", {"rules/", "stonecutter/v1/"}},
      {"evidence", {"rules/", "stonecutter/v1/", "wire/"}},
      {"service", {"evidence/", "levels/", "rules/", "stonecutter/v1/", "telemetry/", "wire/"}},
      {"store",
       {"evidence/crypto.h", "evidence/encoding.h", "service/ports/", "service/support/",
        "telemetry/"}},
      {"net",
       {"evidence/encoding.h", "evidence/openssl.h", "grpc/", "service/api/", "service/support/",
        "telemetry/", "web/", "wire/codec/"}},
      {"cli",
       {"evidence/", "levels/", "net/", "rules/", "service/", "stonecutter/", "store/",
        "telemetry/", "wire/"}}};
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
                (predicts && starts_with_any(path, {"rules/", "wire/convert.h"})))
        << file << " includes " << path;
  }
}

TEST(Architecture, TheRulesUseOnlyTheDeterministicPartsOfTheStandardLibrary) {
  const std::set<std::string> allowed{"algorithm",   "array",    "bit",     "bitset",
                                      "compare",     "cstddef",  "cstdint", "initializer_list",
                                      "limits",      "optional", "span",    "string",
                                      "string_view", "utility",  "variant", "vector"};
  for (const auto& [file, path, own] : includes_under("server/rules")) {
    EXPECT_TRUE(own || allowed.contains(path)) << file << " includes " << path;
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
