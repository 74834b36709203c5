#include <algorithm>
#include <charconv>
#include <iostream>
#include <map>
#include <span>

#include <fmt/core.h>

#include "cli/commands/command.h"
#include "cli/support/level_input.h"
#include "cli/support/progress_bar.h"
#include "cli/support/remote.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::cli {
namespace {

using Entries = std::span<const LevelInput::Entry>;

constexpr std::size_t kRatedAtOnce = 64;

template <typename Request>
Request request_for(Entries entries) {
  Request request;
  for (const auto& entry : entries) *request.add_levels() = entry.filed.level;
  return request;
}

// The server knows a level as "levels[3]", and the user by its file and line.
template <typename Response>
Response accepted(Result<Response> result, Entries entries) {
  if (result) return std::move(*result);
  const Error& error = result.error();
  constexpr std::string_view kList = "levels[";
  std::size_t index = entries.size();
  if (error.field.starts_with(kList))
    std::from_chars(&error.field[kList.size()], &error.field.back() + 1, index);
  if (index >= entries.size()) throw std::runtime_error(error.message);
  throw std::runtime_error(entries[index].filed.place +
                           error.message.substr(error.message.find(']') + 1) +
                           "; nothing was imported");
}

const char* words_for(v1::LevelUse use) {
  if (use == v1::LEVEL_USE_CATALOGUE) return "public, in the catalogue";
  if (use == v1::LEVEL_USE_RESERVED) return "secret, in the reserve for races";
  if (use == v1::LEVEL_USE_PRIVATE) return "secret, for a playlist to name";
  return "taken by a day, a race or a playlist";
}

void report_other_uses(const v1::ImportLevelsResponse& response, v1::LevelUse asked) {
  std::map<std::string_view, int> counts;
  for (const v1::ImportResult& result : response.results()) {
    if (result.use() != asked) ++counts[words_for(result.use())];
  }
  for (const auto& [words, count] : counts) {
    std::cerr << fmt::format("{} already {}: an import does not change what a level is for\n",
                             count, words);
  }
}

class CatalogueImport final : public Command {
 public:
  std::vector<Flag> flags() override {
    return server_.with_flags(
        {input_.files_flag(),
         bare_flag("--reserve", reserve_, "Keep them secret, each for one race or daily challenge"),
         bare_flag("--private", private_, "Keep them secret, for a playlist to name")});
  }

  void run() override {
    if (reserve_ && private_) throw UsageError("--private cannot go with --reserve");
    const std::vector<LevelInput::Entry> entries = input_.read_for_a_server();
    auto request = request_for<v1::ImportLevelsRequest>(entries);
    request.set_reserve(reserve_);
    request.set_private_(private_);
    check_import_size(entries.size(), request.ByteSizeLong());
    rate_in_parts(entries);
    const auto response = accepted(
        server_.call<v1::ImportLevelsResponse>("AdminService/ImportLevels", request), entries);
    print_lines(response.results());
    const auto count = [&](v1::ImportStatus status) {
      return std::ranges::count(response.results(), status, &v1::ImportResult::status);
    };
    std::cerr << fmt::format("{} added, {} already there, {} retired and left so\n",
                             count(v1::IMPORT_STATUS_ADDED), count(v1::IMPORT_STATUS_DUPLICATE),
                             count(v1::IMPORT_STATUS_RETIRED));
    v1::LevelUse asked = reserve_ ? v1::LEVEL_USE_RESERVED : v1::LEVEL_USE_CATALOGUE;
    if (private_) asked = v1::LEVEL_USE_PRIVATE;
    report_other_uses(response, asked);
  }

 private:
  // The server remembers the ratings, so the import itself is then quick.
  void rate_in_parts(Entries entries) {
    ProgressBar bar("rating", entries.size());
    while (!entries.empty()) {
      const Entries part = entries.first(std::min(kRatedAtOnce, entries.size()));
      accepted(server_.call<v1::RateLevelsResponse>("AdminService/RateLevels",
                                                    request_for<v1::RateLevelsRequest>(part)),
               part);
      entries = entries.subspan(part.size());
      bar.advance(part.size());
    }
  }

  AdminConnection server_;
  LevelInput input_;
  bool reserve_ = false;
  bool private_ = false;
};

}  // namespace

std::unique_ptr<Command> catalogue_import() { return std::make_unique<CatalogueImport>(); }

}  // namespace stonecutter::cli
