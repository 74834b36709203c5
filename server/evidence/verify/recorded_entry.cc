#include "evidence/verify/recorded_entry.h"

#include <algorithm>
#include <chrono>

#include "evidence/timestamps.h"
#include "evidence/verify/line_limits.h"
#include "evidence/verify/strict_json.h"

namespace stonecutter::evidence {
namespace {

using namespace strict_json;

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

auto time_into(Time& time) {
  return [&time](Value value) {
    const auto parsed = parse_time(as<std::string_view>(value, "must be a string"));
    if (!parsed) refuse("must be a time such as 2026-12-25T14:11:37.469Z");
    time = *parsed;
  };
}

// Whether the member is one of the message's alternatives.
template <typename Message>
bool is_alternative(std::string_view key) {
  const auto* field = Message::descriptor()->FindFieldByCamelcaseName(std::string(key));
  return field != nullptr && field->real_containing_oneof() != nullptr;
}

using Field = google::protobuf::FieldDescriptor;

// Null for a name that an Outcome does not have.
const Field* outcome_field(std::string_view key) {
  static const auto fields = [] {
    const auto& type = *v1::Outcome::descriptor();
    std::vector<std::pair<std::string_view, const Field*>> all;
    all.reserve(static_cast<std::size_t>(type.field_count()));
    for (int i = 0; i < type.field_count(); ++i)
      all.emplace_back(type.field(i)->json_name(), type.field(i));
    return all;
  }();
  const auto found = std::ranges::find(fields, key, [](const auto& own) { return own.first; });
  return found != fields.end() ? found->second : nullptr;
}

// The field is a list, a flag or a number.
bool is_blank(const Field& field, Value value) {
  if (field.is_repeated()) return as<simdjson::dom::array>(value, "must be a list").size() == 0;
  if (field.cpp_type() == Field::CPPTYPE_BOOL) return !as<bool>(value, "must be true or false");
  std::int32_t number = 0;
  read(value, number);
  return number == 0;
}

// Has a method for each message of an entry, with its members' JSON names.
class EntryParser {
 public:
  explicit EntryParser(const ExportReader& game) : game_(&game) {}

  void read(Value value, RecordedEntry& entry) const {
    const auto each = [this](Value own, auto& element) { this->read(own, element); };
    read_object(value, Member{"entry", into(entry.entry)}, Member{"startTries", entry.start_tries},
                Member{"moves", list_of(entry.moves, each)},
                Member{"levels", list_of(entry.levels, each)}, Member{"chain", entry.chain});
  }

  void read(Value value, RecordedLevel& level) const {
    const auto begin_puzzle = [&] {
      if (std::exchange(level.has_puzzle, true)) refuse("is a second puzzle");
    };
    const auto puzzle = [&](Value own) {
      begin_puzzle();
      level.dealt.puzzle = game_->read_puzzle(own);
    };
    const auto of_another_game = [&](std::string_view key, Value) {
      if (!is_alternative<v1::Level>(key)) return false;
      begin_puzzle();
      return true;
    };
    const auto grade = [](Value own) {
      std::string name;
      strict_json::read(own, name);
      if (v1::Grade known{}; !v1::Grade_Parse(name, &known)) refuse("must name a grade");
    };
    read_object_or(value, of_another_game, Member{"id", level.dealt.id},
                   Member{"rulesVersion", level.rules_version},
                   Member{"difficulty", level.dealt.difficulty}, Member{"grade", grade},
                   Member{game_->puzzle_member(), puzzle});
  }

 private:
  template <typename T>
  struct Into {
    const EntryParser* parser;
    T* target;
    void operator()(Value value) const { parser->read(value, *target); }
  };

  template <typename T>
  Into<T> into(T& target) const {
    return {this, &target};
  }

  static void read(Value value, v1::Entry& entry) {
    int rank = 0;
    int score = 0;
    Time reached;
    read_object(value, Member{"rank", rank}, Member{"playerId", *entry.mutable_player_id()},
                Member{"displayName", *entry.mutable_display_name()}, Member{"score", score},
                Member{"runId", *entry.mutable_run_id()}, Member{"reachTime", time_into(reached)});
    entry.set_rank(rank);
    entry.set_score(score);
    *entry.mutable_reach_time() = timestamp_of(reached);
  }

  void read(Value value, RecordedMove& past) const {
    past.outcome.detail = game_->blank_detail();
    read_object(value, Member{"turn", past.turn}, Member{"levelId", past.level_id},
                Member{"move", into(past.sent)}, Member{"outcome", into(past.outcome)},
                Member{"time", time_into(past.time)}, Member{"runId", past.run_id});
    if (auto* attempt = past.sent.move ? std::get_if<rules::Try>(&*past.sent.move) : nullptr)
      game_->fill_in_defaults(*attempt);
  }

  void read(Value value, RecordedChoice& choice) const {
    const auto begin_move = [&] {
      if (std::exchange(choice.given, true)) refuse("is a second kind of move");
    };
    const auto attempt = [&](Value own) {
      begin_move();
      choice.move.emplace(game_->read_try(own));
    };
    const auto command = [&](rules::Command kind) {
      return [&, kind](Value own) {
        begin_move();
        read_object(own);
        choice.move.emplace(kind);
      };
    };
    const auto of_another_game = [&](std::string_view key, Value) {
      if (!is_alternative<v1::Move>(key)) return false;
      begin_move();
      return true;
    };
    read_object_or(value, of_another_game, Member{game_->try_member(), attempt},
                   Member{"skip", command(rules::Command::kSkip)},
                   Member{"robot", command(rules::Command::kRobot)},
                   Member{"resign", command(rules::Command::kResign)});
  }

  // An outcome is printed with the members of every game, those of the others blank.
  void read(Value value, RecordedOutcome& outcome) const {
    unsigned seen = 0;
    const auto of_a_game = [&](std::string_view key, Value own) {
      const Field* field = outcome_field(key);
      if (field == nullptr) return false;
      const unsigned bit = 1U << field->number();
      if ((std::exchange(seen, seen | bit) & bit) != 0)
        throw Malformed{{std::string(key), "is given twice"}};
      if (game_->read_detail(key, own, outcome.detail)) return true;
      // Another game's message is never printed, not even blank.
      if (!field->is_repeated() && field->cpp_type() == Field::CPPTYPE_MESSAGE) return false;
      const auto check = [&](Value given) {
        outcome.tells_of_another_game |= !is_blank(*field, given);
      };
      return read_member(key, own, Member{key, check});
    };
    read_object_or(value, of_a_game, Member{"won", outcome.won}, Member{"points", outcome.points},
                   Member{"played", into(outcome.played)});
  }

  const ExportReader* game_;
};

template <typename Kind>
wire::Parsed<Kind> read_line(const std::string& line, std::string_view name,
                             const ExportReader& reader) {
  if (auto fault = check_lists(line)) return tl::unexpected(std::move(*fault));
  try {
    Kind found;
    read_object(parse(line),
                Member{name, [&](Value own) { EntryParser(reader).read(own, found); }});
    return found;
  } catch (const Malformed& malformed) {
    return tl::unexpected(malformed.fault);
  }
}

}  // namespace

bool RecordedOutcome::is_of(const rules::PlayedTurn& turn, const rules::Move& move,
                            const ExportReader& reader) const {
  if (points != turn.step.points || won != turn.won() || tells_of_another_game) return false;
  if (played.given && !played.move) return false;
  const rules::Move& recorded = played.move ? *played.move : move;
  if (!turn.verdict) return recorded == move && detail == reader.blank_detail();
  const auto* attempt = std::get_if<rules::Try>(&recorded);
  return attempt != nullptr && *attempt == turn.verdict->played &&
         reader.matches(detail, *turn.verdict);
}

const rules::Try& RecordedOutcome::solution() const {
  static const rules::Try none{};
  const auto* attempt = played.move ? std::get_if<rules::Try>(&*played.move) : nullptr;
  return attempt != nullptr ? *attempt : none;
}

wire::Parsed<RecordedEntry> read_entry_line(const std::string& line, const ExportReader& reader) {
  return read_line<RecordedEntry>(line, "entry", reader);
}

wire::Parsed<RecordedLevel> read_level_line(const std::string& line, const ExportReader& reader) {
  return read_line<RecordedLevel>(line, "level", reader);
}

}  // namespace stonecutter::evidence
