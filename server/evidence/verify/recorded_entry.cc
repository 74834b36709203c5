#include "evidence/verify/recorded_entry.h"

#include <algorithm>
#include <chrono>

#include "evidence/timestamps.h"
#include "evidence/verify/strict_json.h"

namespace stonecutter::evidence {
namespace {

// As it is judged: a scale of 0 means 1000.
void fill_in_scale(rules::Move& move) {
  auto* cuts = std::get_if<rules::shapes::Cuts>(std::get_if<rules::Try>(&move));
  if (cuts != nullptr && cuts->scale == 0) cuts->scale = rules::shapes::kUnitScale;
}

// "2026-12-25T14:11:37.469Z", with or without the milliseconds.
std::optional<Time> parse_time(std::string_view text) {
  using namespace std::chrono;
  const bool whole = text.size() == 20;
  const std::string_view form = whole ? "0000-00-00T00:00:00Z" : "0000-00-00T00:00:00.000Z";
  const auto fits = [](char given, char wanted) {
    return wanted == '0' ? '0' <= given && given <= '9' : given == wanted;
  };
  if (!std::ranges::equal(text, form, fits)) return std::nullopt;
  const auto digits = [&](std::size_t at, std::size_t count) {
    unsigned number = 0;
    for (const char digit : text.substr(at, count))
      number = (10 * number) + static_cast<unsigned>(digit - '0');
    return number;
  };
  const year_month_day date(year(static_cast<int>(digits(0, 4))), month(digits(5, 2)),
                            day(digits(8, 2)));
  const hours hour(digits(11, 2));
  const minutes minute(digits(14, 2));
  const seconds second(digits(17, 2));
  if (!date.ok() || date.year() < 1y || hour >= 24h || minute >= 60min || second >= 60s)
    return std::nullopt;
  return Day(date) + hour + minute + second + milliseconds(whole ? 0 : digits(20, 3));
}

}  // namespace

// One for each message of an entry, with its members' JSON names. They are static, since a
// template would not find them in an unnamed namespace.
// NOLINTBEGIN(misc-use-anonymous-namespace)
namespace strict_json {

static void read(Value value, Time& time) {
  const auto parsed = parse_time(as<std::string_view>(value, "must be a string"));
  if (!parsed) refuse("must be a time such as 2026-12-25T14:11:37.469Z");
  time = *parsed;
}

static void read(Value value, rules::Vec& point) {
  read_object(value, Member{"x", point.x}, Member{"y", point.y});
}

static void read(Value value, rules::birds::Bird& bird) {
  read_object(value, Member{"x", bird.x}, Member{"y", bird.y}, Member{"speed", bird.speed},
              Member{"left", bird.left}, Member{"right", bird.right});
}

static void read(Value value, rules::birds::Level& level) {
  read_object(value, Member{"birds", level.birds});
}

static void read(Value value, rules::birds::Shot& shot) {
  read_object(value, Member{"releaseTick", shot.release_tick}, Member{"vx", shot.velocity.x},
              Member{"vy", shot.velocity.y});
}

static void read(Value value, rules::birds::Hit& hit) {
  read_object(value, Member{"bird", hit.bird}, Member{"tick", hit.tick});
}

static void read(Value value, rules::shapes::Level& level) {
  read_object(value, Member{"start", level.start}, Member{"goal", level.goal},
              Member{"par", level.par}, Member{"rotate", level.rotate},
              Member{"scale", level.scale});
}

static void read(Value value, rules::shapes::Line& line) {
  read_object(value, Member{"a", line.a}, Member{"b", line.b});
}

static void read(Value value, rules::shapes::Cuts& cuts) {
  cuts.scale = 0;
  read_object(value, Member{"lines", cuts.lines}, Member{"rotation", cuts.rotation},
              Member{"scale", cuts.scale});
}

static void read(Value value, std::optional<rules::Move>& move) {
  const auto first = [&]() -> rules::Move& {
    if (move) refuse("is a second kind of move");
    return move.emplace();
  };
  const auto command = [&](rules::Command kind) {
    return [&first, kind](Value own) {
      read_object(own);
      first() = kind;
    };
  };
  const auto shot = [&](Value own) {
    read(own, std::get<rules::Try>(first()).emplace<rules::birds::Shot>());
  };
  const auto cuts = [&](Value own) {
    read(own, std::get<rules::Try>(first()).emplace<rules::shapes::Cuts>());
  };
  const auto skip = command(rules::Command::kSkip);
  const auto robot = command(rules::Command::kRobot);
  const auto resign = command(rules::Command::kResign);
  read_object(value, Member{"shot", shot}, Member{"cuts", cuts}, Member{"skip", skip},
              Member{"robot", robot}, Member{"resign", resign});
}

static void read(Value value, RecordedOutcome& outcome) {
  read_object(value, Member{"won", outcome.won}, Member{"points", outcome.points},
              Member{"played", outcome.played}, Member{"hits", outcome.hits},
              Member{"difference", outcome.difference}, Member{"perfect", outcome.perfect},
              Member{"piece", outcome.piece});
}

static void read(Value value, RecordedMove& past) {
  read_object(value, Member{"turn", past.turn}, Member{"levelId", past.level_id},
              Member{"move", past.move}, Member{"outcome", past.outcome}, Member{"time", past.time},
              Member{"runId", past.run_id});
  if (past.move) fill_in_scale(*past.move);
}

static void read(Value value, RecordedLevel& level) {
  const auto first = [&]() -> rules::Puzzle& {
    if (std::exchange(level.has_puzzle, true)) refuse("is a second puzzle");
    return level.dealt.puzzle;
  };
  const auto birds = [&](Value own) { read(own, first().emplace<rules::birds::Level>()); };
  const auto shapes = [&](Value own) { read(own, first().emplace<rules::shapes::Level>()); };
  const auto grade = [](Value own) {
    std::string name;
    read(own, name);
    if (v1::Grade known{}; !v1::Grade_Parse(name, &known)) refuse("must name a grade");
  };
  read_object(value, Member{"id", level.dealt.id}, Member{"rulesVersion", level.rules_version},
              Member{"difficulty", level.dealt.difficulty}, Member{"grade", grade},
              Member{"birds", birds}, Member{"shapes", shapes});
}

static void read(Value value, v1::Entry& entry) {
  int rank = 0;
  int score = 0;
  Time reached;
  read_object(value, Member{"rank", rank}, Member{"playerId", *entry.mutable_player_id()},
              Member{"displayName", *entry.mutable_display_name()}, Member{"score", score},
              Member{"runId", *entry.mutable_run_id()}, Member{"reachTime", reached});
  entry.set_rank(rank);
  entry.set_score(score);
  *entry.mutable_reach_time() = timestamp_of(reached);
}

static void read(Value value, RecordedEntry& entry) {
  read_object(value, Member{"entry", entry.entry}, Member{"startTries", entry.start_tries},
              Member{"moves", entry.moves}, Member{"levels", entry.levels},
              Member{"chain", entry.chain});
}

template <typename Kind>
static wire::Parsed<Kind> read_line(const std::string& line, std::string_view name) {
  try {
    Kind found;
    read_object(parse(line), Member{name, found});
    return found;
  } catch (const Malformed& malformed) {
    return tl::unexpected(malformed.fault);
  }
}

}  // namespace strict_json
// NOLINTEND(misc-use-anonymous-namespace)

bool RecordedOutcome::is_of(const PlayedTurn& turn, const rules::Move& move) const {
  const rules::Verdict* verdict = turn.verdict ? &*turn.verdict : nullptr;
  if (points != turn.step.points || won != (verdict != nullptr && verdict->won)) return false;
  const rules::Move& recorded = played ? *played : move;
  const bool cuts_nothing = difference == 0 && !perfect && piece.empty();
  if (verdict == nullptr) return recorded == move && hits.empty() && cuts_nothing;
  const auto* attempt = std::get_if<rules::Try>(&recorded);
  if (attempt == nullptr || *attempt != verdict->played) return false;
  if (const auto* own = std::get_if<rules::birds::Verdict>(&verdict->detail))
    return std::ranges::equal(hits, own->hits) && cuts_nothing;
  const auto& own = std::get<rules::shapes::Verdict>(verdict->detail);
  return hits.empty() && difference == own.difference && perfect == own.perfect &&
         std::ranges::equal(piece, own.piece);
}

rules::Try RecordedOutcome::solution() const {
  rules::Move move = played.value_or(rules::Move());
  fill_in_scale(move);
  const auto* attempt = std::get_if<rules::Try>(&move);
  return attempt != nullptr ? *attempt : rules::Try();
}

wire::Parsed<RecordedEntry> read_entry_line(const std::string& line) {
  return strict_json::read_line<RecordedEntry>(line, "entry");
}

wire::Parsed<RecordedLevel> read_level_line(const std::string& line) {
  return strict_json::read_line<RecordedLevel>(line, "level");
}

}  // namespace stonecutter::evidence
