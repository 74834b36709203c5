#include "evidence/verify/export_reader.h"

#include "evidence/verify/strict_json.h"
#include "games/birds/room.h"
#include "games/birds/rules/game.h"

namespace stonecutter::birds {
namespace {

using namespace evidence::strict_json;

void read_bird(Value value, Bird& bird) {
  read_object(value, Member{"x", bird.x}, Member{"y", bird.y}, Member{"speed", bird.speed},
              Member{"left", bird.left}, Member{"right", bird.right});
}

void read_hit(Value value, Hit& hit) {
  read_object(value, Member{"bird", hit.bird}, Member{"tick", hit.tick});
}

class BirdsReader final : public evidence::ExportReader {
 public:
  BirdsReader() : ExportReader(Room::codec()) {}

  [[nodiscard]] Puzzle read_puzzle(const Value& value) const override {
    BirdsPuzzle puzzle;
    read_object(value, Member{"birds", list_of(puzzle.birds, read_bird)});
    return puzzle;
  }

  [[nodiscard]] Try read_try(const Value& value) const override {
    Shot shot;
    read_object(value, Member{"releaseTick", shot.release_tick}, Member{"vx", shot.velocity.x},
                Member{"vy", shot.velocity.y});
    return shot;
  }

  [[nodiscard]] Detail blank_detail() const override { return Detail::holding(Hits()); }

  bool read_detail(std::string_view member, const Value& value, Detail& detail) const override {
    return read_member(member, value, Member{"hits", list_of(detail.as<Hits>(), read_hit)});
  }
};

}  // namespace

const evidence::ExportReader& Room::export_reader() {
  static const BirdsReader only;
  return only;
}

}  // namespace stonecutter::birds
