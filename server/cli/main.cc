#include <array>
#include <iostream>

#include <google/protobuf/message_lite.h>

#include "cli/options/parser.h"

namespace {

namespace cli = stonecutter::cli;

constexpr auto kMenu = std::to_array<cli::MenuEntry>({
    {"", "serve", "Run the server", cli::serve},
    {"", "bot", "Have simulated players play on a server, and print their runs", cli::bot},
    {"", "level", "Make and examine level files, with no server"},
    {"level", "generate", "Print new levels with their solutions, as JSON Lines",
     cli::level_generate},
    {"level", "solve", "Print a winning move for each level of a file", cli::level_solve},
    {"level", "rate", "Print each level of a file with its solution and rating", cli::level_rate},
    {"level", "draw", "Print an SVG of a level and its solution, or a contact sheet of many",
     cli::level_draw},
    {"", "catalogue", "Look after a running server's levels"},
    {"catalogue", "stats", "Print the stock in each band of difficulty", cli::catalogue_stats},
    {"catalogue", "import", "Add the levels of some files, all or none", cli::catalogue_import},
    {"catalogue", "export", "Print the levels being dealt, as JSON Lines", cli::catalogue_export},
    {"catalogue", "retire", "Stop dealing some levels", cli::catalogue_retire},
});

}  // namespace

int main(int argc, char** argv) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // It would log every request whose text is not UTF-8, which the caller is told anyway.
  google::protobuf::SetLogHandler(nullptr);
#endif
  try {
    if (const auto command = cli::parse_arguments(kMenu, argc, argv)) command->run();
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "stonecutter: " << error.what() << '\n';
    return dynamic_cast<const cli::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
