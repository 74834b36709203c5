// Holds the names that deploy/ and the docs use to what the real program has.
#include <algorithm>
#include <regex>
#include <set>

#include <gmock/gmock.h>

#include "support/process.h"
#include "support/raw_http.h"

namespace stonecutter::test {
namespace {

using Names = std::set<std::string>;

Names found_in(const std::string& text, const std::string& pattern) {
  const std::regex regex(pattern);
  Names names(std::sregex_token_iterator(text.begin(), text.end(), regex, 1), {});
  EXPECT_FALSE(names.empty()) << pattern;
  return names;
}

std::string metrics_of_a_new_server() {
  const TempFolder folder;
  const Serving server(folder / "data", {"--generator", "off"});
  const std::string token = lines_of(contents_of(folder / "data/admin.token")).at(0);
  return RawHttp(server.http).send("GET /metrics HTTP/1.1\r\n" + bearer(token) + "\r\n").reply();
}

Names flags_of_serve() {
  Names flags = found_in(stonecutter({"serve", "--help"}).out, R"(\n +(?:-h,)?--([a-z-]+))");
  flags.erase("help");
  return flags;
}

TEST(Deploy, EveryMetricThatTheDashboardAndTheAlertsNameExists) {
  const std::string metrics = metrics_of_a_new_server();
  Names series = found_in(metrics, R"(# TYPE (\w+) (?:counter|gauge))");
  for (const std::string& histogram : found_in(metrics, R"(# TYPE (\w+) histogram)"))
    series.insert({histogram + "_bucket", histogram + "_count", histogram + "_sum"});
  for (const std::string file : {"alerts.yaml", "dashboard.json"}) {
    for (const std::string& name :
         found_in(contents_of("deploy/monitoring/" + file), R"(\b((?:stonecutter|process)_\w+))"))
      EXPECT_TRUE(series.contains(name)) << file << " names " << name;
  }
}

TEST(Deploy, EverySettingThatADeploymentNamesExists) {
  std::string variables;
  for (const char* file :
       {"Dockerfile", "deploy/compose/compose.yaml", "deploy/compose/replicas.yaml"})
    variables += contents_of(file);
  const std::string keys = contents_of("deploy/debian/stonecutter.toml") +
                           contents_of("deploy/helm/stonecutter/templates/_helpers.tpl");
  Names used = found_in(keys, R"(\n(?:# )?([a-z-]+) = )");
  for (std::string name : found_in(variables, R"(STONECUTTER_(\w+))")) {
    for (char& letter : name)
      letter = letter == '_' ? '-' : static_cast<char>(std::tolower(letter));
    used.insert(name);
  }
  const Names flags = flags_of_serve();
  for (const std::string& name : used) EXPECT_TRUE(flags.contains(name)) << name;
}

TEST(Deploy, TheManualHasEveryMetricAndEverySetting) {
  const std::string manual = contents_of("docs/operations.md");
  for (const std::string& name : found_in(metrics_of_a_new_server(), R"(# TYPE stonecutter_(\w+))"))
    EXPECT_NE(manual.find("`" + name + "`"), std::string::npos) << name;
  for (const std::string& name : flags_of_serve())
    EXPECT_NE(manual.find("`--" + name + "`"), std::string::npos) << name;
}

}  // namespace
}  // namespace stonecutter::test
