// Writes the vectors into a folder, with the outcomes that today's rules give.
#include <filesystem>
#include <fstream>
#include <iostream>

#include <fmt/core.h>

#include "evidence/level_id.h"
#include "support/built_in_codecs.h"
#include "vectors/cases.h"
#include "wire/codec/json.h"

namespace stonecutter::test {
namespace {

void record(const Cases& cases, const std::filesystem::path& file, std::ostream& refused) {
  std::ofstream judged(file);
  int number = 0;
  for (const auto& [name, given, attempt, assist] : cases) {
    const wire::GameCodec& codec = codec_of(given);
    v1::Level level = codec.to_message(given);
    rules::Puzzle puzzle = given;
    rules::Check fault = rules::tidy(puzzle);
    if (fault) {
      fault = fault->within("level");
    } else {
      level.set_id(evidence::level_id(puzzle));
      fault = rules::check(puzzle, attempt);
      if (fault) fault = fault->within("move");
    }
    const std::string result =
        fault ? fmt::format(R"("refused":"{}")", fault->field)
              : R"("outcome":)" +
                    wire::to_json(codec.to_message(rules::judge(puzzle, attempt, assist)));
    (fault ? refused : judged)
        << fmt::format(R"({{"name":"{} {}: {}","level":{},"move":{},"assist":{},{}}})",
                       file.stem().string(), ++number, name, wire::to_json(level),
                       wire::to_json(codec.to_message(attempt)), assist, result)
        << '\n';
  }
}

}  // namespace
}  // namespace stonecutter::test

int main(int argc, char** argv) {
  namespace test = stonecutter::test;
  if (argc != 2 || !std::filesystem::is_directory(argv[1])) {
    std::cerr << "usage: record_vectors FOLDER\n";
    return 2;
  }
  const std::filesystem::path folder = argv[1];
  std::ofstream refused(folder / "refused.jsonl");
  test::record(stonecutter::birds::cases(), folder / "birds.jsonl", refused);
  test::record(stonecutter::shapes::cases(), folder / "shapes.jsonl", refused);
}
