#pragma once

#include <span>
#include <string>
#include <string_view>

#include "levels/plane.h"

// Pieces of SVG, in its own coordinates: y runs down. `style` is CSS that the program chose.
namespace stonecutter::levels::svg {

std::string document(Point size, std::string_view body);
std::string group(Point corner, double scale, std::string_view body);

std::string box(Point corner, Point size, std::string_view style);
std::string circle(Point centre, double radius, std::string_view style);
std::string line(std::span<const Point> points, std::string_view style);
std::string line(Point from, Point to, std::string_view style);
// Fills what lies in just one of the two outlines. `other` may be empty.
std::string area(std::span<const Point> outline, std::span<const Point> other,
                 std::string_view style);
// Another's SVG document, scaled to fit. As an image it can run no script, and its ids, styles and
// mistakes stay its own.
std::string image(Point size, std::string_view document);

// Any words at all stay words.
std::string text(Point at, std::string_view words, std::string_view style);

}  // namespace stonecutter::levels::svg
