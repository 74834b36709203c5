#include "evidence/verify/header_check.h"

#include <algorithm>
#include <utility>

#include "evidence/timestamps.h"
#include "evidence/verify/playlist_check.h"
#include "wire/text_file.h"

namespace stonecutter::evidence {
namespace {

tl::unexpected<HeaderFailure> wrong_header(std::string problem) {
  return tl::unexpected(HeaderFailure{std::move(problem)});
}

tl::unexpected<HeaderFailure> unreadable_header(std::string problem) {
  return tl::unexpected(HeaderFailure{std::move(problem), true});
}

const ExportReader* reader_of(std::string_view game, std::span<const ExportReader* const> games) {
  const auto found = std::ranges::find(
      games, game, [](const ExportReader* own) { return std::string_view(own->game().name()); });
  return found != games.end() ? *found : nullptr;
}

std::vector<const rules::Game*> versions_of(std::string_view game,
                                            std::span<const ExportReader* const> games) {
  std::vector<const rules::Game*> versions;
  for (const ExportReader* own : games) {
    if (own->game().name() == game) versions.push_back(&own->game());
  }
  return versions;
}

}  // namespace

tl::expected<BoardTerms, HeaderFailure> terms_in(const v1::ExportHeader& header,
                                                 std::span<const ExportReader* const> games) {
  constexpr const char* kUnknown =
      "the file is of a format or rules version that this verifier does not know";
  const int format = header.format_version();
  if (format < 1 || format > kNewestExportFormat) return unreadable_header(kUnknown);
  const auto named = parse_board_name(header.board().name(), time_of(header.as_of()));
  const bool of_playlist = named && named->scope.kind == BoardKind::kPlaylist;
  if (!named || (!of_playlist && named->scope.name(named->game) != header.board().name()))
    return wrong_header("the header names no board");
  const ExportReader* reader = reader_of(named->game, games);
  // Format 1 has no game that a verifier can lack.
  if (reader == nullptr && format == 1) return wrong_header("the header names no board");
  if (reader == nullptr)
    return unreadable_header("this verifier does not have the game " + wire::excerpt(named->game) +
                             "; give its program with --game-program");
  const rules::Game& game = reader->game();
  if (format != export_format_of(game, named->scope.mode()) ||
      (game.format1_number() > 0 && header.rules_version() != game.version()))
    return unreadable_header(kUnknown);
  if (!of_playlist && (header.has_playlist() || header.board().has_playlist()))
    return unreadable_header("the header has a playlist, which its board does not");
  if (format == 1 && (header.board().has_game_name() || header.race().has_game_name()))
    return unreadable_header("the header has a gameName, which format 1 does not");
  if (format > 1 && (header.board().game_name() != named->game ||
                     (header.has_race() && header.race().game_name() != named->game)))
    return wrong_header("the header's gameName is not its board's");
  const auto board =
      of_playlist ? playlist_board_in(header, *named) : Board::of(named->scope, named->game);
  if (!board) return wrong_header(board.error());
  return BoardTerms{reader,
                    *board,
                    {header.level_ids().begin(), header.level_ids().end()},
                    header.race(),
                    versions_of(game.name(), games)};
}

}  // namespace stonecutter::evidence
