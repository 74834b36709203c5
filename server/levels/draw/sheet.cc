#include "levels/draw/sheet.h"

#include <algorithm>

#include <fmt/core.h>

#include "levels/draw/svg.h"
#include "levels/proof.h"

namespace stonecutter::levels {
namespace {

constexpr Point kCard{kPictureSize.real(), kPictureSize.imag() + 80};
constexpr double kGap = 30;
constexpr double kSheetWidth = 1'600;

std::string describe(const Rating& rating) {
  if (rating.solver_effort == 0)
    return fmt::format("{} {}", name_of(grade_of(rating.difficulty)), rating.difficulty);
  return fmt::format("{} {}, first try {:.0f}%, aim ±{:.2g}°", name_of(grade_of(rating.difficulty)),
                     rating.difficulty, 100 * rating.first_try_chance, rating.aim_tolerance);
}

}  // namespace

tl::expected<std::string, std::string> draw_card(const LevelTools& tools, const Draft& draft,
                                                 const std::string& title) {
  if (!tools.draw) return tl::unexpected(tools.cannot("draw levels"));
  const auto proved = prove(tools, draft);
  std::optional<rules::Try> shown = winning_hint(draft);
  if (!shown && proved) shown = proved->solution;
  const std::string picture =
      tools.draw(proved ? proved->puzzle : draft.puzzle, shown ? &*shown : nullptr);
  const std::string caption =
      proved ? describe(proved->rating) : proved.error().substr(0, proved.error().find(';'));
  // A nested document clips the picture to its frame.
  return svg::document(kPictureSize, picture) +
         svg::text({0, kPictureSize.imag() + 58}, title + ": " + caption,
                   proved ? "font-size:50px;fill:#222" : "font-size:44px;fill:#c00");
}

std::string draw_sheet(std::span<const std::string> cards, std::size_t columns) {
  columns = std::max<std::size_t>(1, std::min(columns, cards.size()));
  const auto corner = [&](std::size_t column, std::size_t row) {
    return Point(kGap + (static_cast<double>(column) * (kCard.real() + kGap)),
                 kGap + (static_cast<double>(row) * (kCard.imag() + kGap)));
  };
  std::string body;
  for (std::size_t i = 0; i < cards.size(); ++i)
    body += svg::group(corner(i % columns, i / columns), 1, cards[i]);
  const Point size = corner(columns, (cards.size() + columns - 1) / columns);
  const double scale = kSheetWidth / size.real();
  return svg::document(size * scale, svg::group({}, scale, body));
}

}  // namespace stonecutter::levels
