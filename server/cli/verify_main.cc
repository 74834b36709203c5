// stonecutter-verify: checks an exported board offline. See docs/verification.md.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/support/files.h"
#include "cli/support/program_errors.h"
#include "cli/support/progress_bar.h"
#include "evidence/verify/export_check.h"
#include "games/built_in.h"
#include "games/program/program_game.h"
#include "levels/parallel.h"

namespace stonecutter::cli {
namespace {

using evidence::ExportReport;
using enum ExportReport::Conclusion;

constexpr std::size_t kReadSize = std::size_t{128} << 10;

struct Arguments {
  std::string file;
  std::string keys;
  std::string receipt;
  std::vector<std::string> programs;
  program::Settings program_settings{.on_standard_error = pass_on_standard_error};
  unsigned threads = 0;
  bool json = false;
};

template <typename T>
T usable(tl::expected<T, std::string> parsed, const std::string& what) {
  if (!parsed) throw std::runtime_error(what + ": " + parsed.error());
  return std::move(*parsed);
}

ExportReport verify(const Arguments& arguments) {
  const auto keys = usable(evidence::KeySet::parse(read_text_file(arguments.keys)), arguments.keys);
  std::optional<evidence::Receipt> receipt;
  if (const std::string& given = arguments.receipt; !given.empty()) {
    // A JWT begins with {" in base64.
    receipt = usable(
        evidence::read_receipt(given.starts_with("eyJ") ? given : read_token_file(given), keys),
        "the receipt");
  }
  // Only the command line can name a program. Nothing in the file is ever run.
  auto readers = games::built_in([](auto room) { return &room.export_reader(); });
  std::vector<std::unique_ptr<program::ProgramGame>> programs;
  for (const std::string& path : arguments.programs) {
    programs.push_back(program::ProgramGame::start(path, arguments.program_settings));
    readers.push_back(&programs.back()->export_reader());
  }

  std::vector<char> buffer(kReadSize);
  std::ifstream file;
  file.rdbuf()->pubsetbuf(buffer.data(), std::ssize(buffer));
  file.open(arguments.file == "-" ? "/dev/stdin" : arguments.file, std::ios::binary);
  if (!file)
    throw std::system_error(errno, std::generic_category(), "cannot read " + arguments.file);
  std::error_code no_size;
  const std::uintmax_t size = std::filesystem::file_size(arguments.file, no_size);
  ProgressBar bar("verifying, bytes", no_size ? 0 : size);
  const auto for_each = [&](std::size_t count, const auto& work) {
    levels::parallel_for(count, arguments.threads, work);
  };
  return evidence::check_export(
      file, {readers, &keys, receipt, for_each, [&](std::size_t bytes) { bar.advance(bytes); }});
}

const char* word_for(ExportReport::Conclusion conclusion) {
  if (conclusion == kHolds) return "verified";
  return conclusion == kFails ? "failed" : "unreadable";
}

std::string as_json(const ExportReport& report) {
  const nlohmann::ordered_json json{{"verdict", word_for(report.conclusion)},
                                    {"problem", report.problem},
                                    {"line", report.line},
                                    {"rank", report.rank},
                                    {"turn", report.turn},
                                    {"board", report.board},
                                    {"asOf", report.as_of},
                                    {"final", report.final},
                                    {"signatureHolds", report.signature_holds},
                                    {"entries", report.entries},
                                    {"moves", report.moves},
                                    {"omissions", report.omissions},
                                    {"receipt", report.about_receipt}};
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string as_text(const ExportReport& report) {
  std::string text = fmt::format("{}: ", word_for(report.conclusion));
  if (report.conclusion == kHolds) {
    text += fmt::format("{} as of {} ({}); {} entries, {} moves, {} runs left out", report.board,
                        report.as_of, report.final ? "final" : "not final", report.entries,
                        report.moves, report.omissions);
    return report.about_receipt.empty() ? text : text + "\nreceipt: " + report.about_receipt;
  }
  if (report.line > 0) text += fmt::format("line {}: ", report.line);
  if (report.rank > 0) text += fmt::format("entry {}: ", report.rank);
  if (report.turn != 0) text += fmt::format("the move of turn {}: ", report.turn);
  text += report.problem;
  if (report.conclusion == kFails)
    text += report.signature_holds ? "\nThe server signed the file as it is."
                                   : "\nThe file as it is has no valid signature.";
  return text;
}

}  // namespace
}  // namespace stonecutter::cli

int main(int argc, char** argv) {
  namespace cli = stonecutter::cli;
  cli::Arguments arguments;
  CLI::App parser(
      "Checks an exported board offline. Exit status 0: it holds; 1: it does not; 2: unreadable.",
      "stonecutter-verify");
  parser.add_option("FILE", arguments.file, "From stonecutter board export; - for standard input")
      ->required();
  parser
      .add_option("--keys", arguments.keys,
                  "The server's /.well-known/jwks.json, from a source that you trust")
      ->required();
  parser.add_option("--receipt", arguments.receipt,
                    "A run's receipt, or a file that holds it, which the board must honour");
  parser
      .add_option("--game-program", arguments.programs,
                  "The program of a studio's game, which is run; repeat it for each version")
      ->allow_extra_args(false);
  parser
      .add_option("--game-timeout", arguments.program_settings.other_seconds,
                  "Seconds for it to start or answer")
      ->check(CLI::Range(1, 3'600));
  parser
      .add_option("--game-memory", arguments.program_settings.memory_mib,
                  "MiB for each of its processes; 0 for no limit")
      ->check(CLI::Range(0, 1 << 20));
  parser.add_option("--threads", arguments.threads, "0 for one a core")
      ->check(CLI::Range(0, 1'024));
  parser.add_flag("--json", arguments.json, "Print the report as JSON");
  cli::ExportReport report;
  try {
    parser.parse(argc, argv);
    report = cli::verify(arguments);
  } catch (const CLI::Success& request) {
    return parser.exit(request);
  } catch (const std::exception& error) {
    report = {cli::kUnreadable, error.what()};
  }
  std::cout << (arguments.json ? cli::as_json(report) : cli::as_text(report)) << '\n';
  return static_cast<int>(report.conclusion);
}
