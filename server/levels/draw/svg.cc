#include "levels/draw/svg.h"

#include <array>

#include <fmt/core.h>

namespace stonecutter::levels::svg {
namespace {

std::string path_through(std::span<const Point> points) {
  std::string path;
  for (const Point point : points)
    path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', point.real(), point.imag());
  return path;
}

std::string escaped(std::string_view words) {
  std::string safe;
  for (const char letter : words) {
    const bool markup = letter == '<' || letter == '>' || letter == '&';
    safe += markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return safe;
}

}  // namespace

std::string document(Point size, std::string_view body) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="sans-serif" )"
                     R"(stroke-linejoin="round" stroke-linecap="round">{2}{3}{4}</svg>{2})",
                     size.real(), size.imag(), '\n', box({}, size, "fill:#fff"), body);
}

std::string group(Point corner, double scale, std::string_view body) {
  return fmt::format("<g transform=\"translate({:.1f} {:.1f}) scale({:.4f})\">\n{}</g>\n",
                     corner.real(), corner.imag(), scale, body);
}

std::string box(Point corner, Point size, std::string_view style) {
  return fmt::format(
      "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" style=\"{}\"/>\n",
      corner.real(), corner.imag(), size.real(), size.imag(), style);
}

std::string circle(Point centre, double radius, std::string_view style) {
  return fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" style=\"{}\"/>\n",
                     centre.real(), centre.imag(), radius, style);
}

std::string line(std::span<const Point> points, std::string_view style) {
  return fmt::format("<path d=\"{}\" style=\"fill:none;{}\"/>\n", path_through(points), style);
}

std::string line(Point from, Point to, std::string_view style) {
  return line(std::array{from, to}, style);
}

std::string area(std::span<const Point> outline, std::span<const Point> other,
                 std::string_view style) {
  return fmt::format("<path d=\"{}Z{}{}\" style=\"fill-rule:evenodd;{}\"/>\n",
                     path_through(outline), path_through(other), other.empty() ? "" : "Z", style);
}

std::string image(Point size, std::string_view document) {
  constexpr std::string_view kSpecial = "\"#%&<>";
  std::string url = "data:image/svg+xml,";
  for (const char byte : document) {
    const bool plain = ' ' <= byte && byte <= '~' && kSpecial.find(byte) == std::string_view::npos;
    url += plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return fmt::format("<image width=\"{:.0f}\" height=\"{:.0f}\" href=\"{}\"/>\n", size.real(),
                     size.imag(), url);
}

std::string text(Point at, std::string_view words, std::string_view style) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" style=\"{}\">{}</text>\n", at.real(),
                     at.imag(), style, escaped(words));
}

}  // namespace stonecutter::levels::svg
