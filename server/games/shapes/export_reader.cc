#include "evidence/verify/export_reader.h"

#include "evidence/verify/strict_json.h"
#include "games/shapes/room.h"
#include "games/shapes/rules/game.h"

namespace stonecutter::shapes {
namespace {

using namespace evidence::strict_json;

void read_point(Value value, Vec& point) {
  read_object(value, Member{"x", point.x}, Member{"y", point.y});
}

void read_line(Value value, Line& line) {
  read_object(value, Member{"a", [&](Value own) { read_point(own, line.a); }},
              Member{"b", [&](Value own) { read_point(own, line.b); }});
}

class ShapesReader final : public evidence::ExportReader {
 public:
  ShapesReader() : ExportReader(Room::codec()) {}

  [[nodiscard]] Puzzle read_puzzle(const Value& value) const override {
    ShapesPuzzle puzzle;
    read_object(value, Member{"start", list_of(puzzle.start, read_point)},
                Member{"goal", list_of(puzzle.goal, read_point)}, Member{"par", puzzle.par},
                Member{"rotate", puzzle.rotate}, Member{"scale", puzzle.scale});
    return puzzle;
  }

  [[nodiscard]] Try read_try(const Value& value) const override {
    Cuts cuts{.scale = 0};
    read_object(value, Member{"lines", list_of(cuts.lines, read_line)},
                Member{"rotation", cuts.rotation}, Member{"scale", cuts.scale});
    return Try::holding(std::move(cuts));
  }

  void fill_in_defaults(Try& attempt) const override {
    Int& scale = attempt.as<Cuts>().scale;
    scale = scale_meant(scale);
  }

  [[nodiscard]] Detail blank_detail() const override { return Detail::holding(CutsResult()); }

  bool read_detail(std::string_view member, const Value& value, Detail& detail) const override {
    auto& result = detail.as<CutsResult>();
    return read_member(member, value, Member{"difference", result.difference},
                       Member{"perfect", result.perfect},
                       Member{"piece", list_of(result.piece, read_point)});
  }

  // `won` is not among the game's own members.
  [[nodiscard]] bool matches(const Detail& recorded, const Verdict& verdict) const override {
    const auto& a = recorded.as<CutsResult>();
    const auto& b = verdict.detail.as<CutsResult>();
    return a.difference == b.difference && a.perfect == b.perfect && a.piece == b.piece;
  }
};

}  // namespace

const evidence::ExportReader& Room::export_reader() {
  static const ShapesReader only;
  return only;
}

}  // namespace stonecutter::shapes
