#include "games/program/program_game.h"

#include "games/program/program.h"
#include "levels/draw/svg.h"

namespace stonecutter::program {
namespace {

// Each attempt is a call that may take seconds.
constexpr std::size_t kMostAttemptsInVain = 200;

}  // namespace

std::unique_ptr<ProgramGame> ProgramGame::start(const std::filesystem::path& file,
                                                Settings settings) {
  return std::make_unique<ProgramGame>(std::make_unique<Program>(file, std::move(settings)));
}

ProgramGame::ProgramGame(std::unique_ptr<Program> program)
    : TextGame(program->description().name, program->description().title,
               program->description().version),
      program_(std::move(program)),
      tools_{.game = this, .most_attempts_in_vain = kMostAttemptsInVain} {
  const Description& description = program_->description();
  if (description.can_generate) tools_.draft = std::bind_front(&ProgramGame::draft, this);
  if (description.can_solve)
    tools_.solve = [this](const rules::Puzzle& puzzle, const auto&...) { return solve(puzzle); };
  if (description.can_draw) tools_.draw = std::bind_front(&ProgramGame::draw, this);
}

ProgramGame::~ProgramGame() = default;

std::string ProgramGame::tidy_text(std::string& level) const {
  auto tidied = program_->validate(level);
  if (!tidied) return tidied.error();
  level = std::move(*tidied);
  return {};
}

ProgramGame::Result ProgramGame::judge_text(const std::string& level,
                                            const std::string& attempt) const {
  return program_->judge(level, attempt);
}

void ProgramGame::judge_later(const rules::Puzzle& puzzle, const rules::Try& attempt, bool apart,
                              OnVerdict done) const {
  program_->judge_later(custom::text_of(puzzle), custom::text_of(attempt), apart,
                        [attempt, done = std::move(done)](Answer<Judgment> answer) {
                          done(std::move(answer).map([&](Judgment&& judgment) {
                            return verdict_of(std::move(judgment), attempt);
                          }));
                        });
}

void ProgramGame::draw_later(const rules::Puzzle& puzzle, const rules::Try* attempt,
                             OnDrawing done) const {
  const auto drawing_of = [](Program::Picture&& picture) {
    return levels::Drawing{std::move(picture.svg),
                           custom::fault_of_text(std::move(picture.problem))};
  };
  program_->draw_later(custom::text_of(puzzle),
                       attempt != nullptr ? &custom::text_of(*attempt) : nullptr,
                       [drawing_of, done = std::move(done)](Answer<Program::Picture> answer) {
                         done(std::move(answer).map(drawing_of));
                       });
}

rules::ProgramHealth ProgramGame::health() const { return program_->health(); }

void ProgramGame::start_judges() const { program_->start_judges(); }

void ProgramGame::stop_tools() const { program_->stop_tools(); }

std::optional<levels::Draft> ProgramGame::draft(int difficulty, levels::Random& random) const {
  auto made = program_->generate(difficulty, random.bits());
  if (!made) return std::nullopt;
  rules::Puzzle puzzle = puzzle_of(std::move(made->level));
  if (const auto fault = tidy(puzzle))
    throw rules::GameFailure("the game " + name() + " refuses a level that it made",
                             fault->problem);
  return levels::Draft{std::move(puzzle), custom::try_of(std::move(made->solution)),
                       made->difficulty};
}

std::optional<levels::Solution> ProgramGame::solve(const rules::Puzzle& puzzle) const {
  auto solved = program_->solve(custom::text_of(puzzle));
  if (!solved) return std::nullopt;
  return levels::Solution{.puzzle = puzzle,
                          .win = custom::try_of(std::move(solved->solution)),
                          .difficulty = solved->difficulty};
}

std::string ProgramGame::draw(const rules::Puzzle& puzzle, const rules::Try* attempt) const {
  const auto picture = program_->draw(custom::text_of(puzzle),
                                      attempt != nullptr ? &custom::text_of(*attempt) : nullptr);
  if (!picture)
    throw rules::GameFailure("the game " + name() + " refused to draw", picture.error());
  return levels::svg::image(levels::kPictureSize, *picture);
}

}  // namespace stonecutter::program
