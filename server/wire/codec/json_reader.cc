#include <cmath>
#include <memory>

#include <nlohmann/json.hpp>

#include "wire/codec/json.h"
#include "wire/codec/message_builder.h"

namespace stonecutter::wire {
namespace {

constexpr int kDeepestNesting = 32;
constexpr int kNumberOverflow = 406;
constexpr std::string_view kJsonSpace = " \t\r\n";

// The parser does not say how far it has read, so it reads through this.
struct Cursor : std::iterator_traits<std::istreambuf_iterator<char>> {
  char operator*() const { return text[*read]; }
  void operator++() const { ++*read; }
  bool operator==(const Cursor&) const { return *read == text.size(); }

  std::string_view text;
  std::size_t* read;
};

// Passes the parser's events to a MessageBuilder. The library fixes these names.
struct Events {
  bool start_object(std::size_t) { return ++depth <= kDeepestNesting && pass(to.begin_object()); }
  bool start_array(std::size_t) { return ++depth <= kDeepestNesting && pass(to.begin_array()); }
  bool end_object() { return --depth >= 0 && pass(to.end_object()); }
  bool end_array() { return --depth >= 0 && pass(to.end_array()); }
  bool key(std::string_view name) { return pass(to.key(name)); }
  bool null() { return pass(to.null()); }
  bool boolean(bool value) { return pass(to.scalar(value)); }
  bool string(std::string_view value) { return pass(to.scalar(value)); }
  bool number_float(double value, std::string_view) { return pass(to.scalar(value)); }
  bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }
  // The library's own words are not used, since they quote the input.
  bool parse_error(std::size_t at, std::string_view, const nlohmann::json::exception& error) {
    problem = at > read ? "incomplete JSON" : "syntax error";
    if (error.id == kNumberOverflow) to.scalar(HUGE_VAL);
    return false;
  }
  bool pass(bool fine) {
    passed = read;
    return fine;
  }

  MessageBuilder to;
  int depth = 0;
  std::size_t read = 0;
  std::size_t passed = 0;
  const char* problem = "too deep";  // Unless the parser or the builder names another.
};

std::optional<JsonFault> read_once(std::string_view text, google::protobuf::Message& message,
                                   Source source, MessageBuilder::Pass pass) {
  Events events{{message, source == Source::kRequest, pass}};
  const Cursor cursor{{}, text, &events.read};
  // What follows the end is checked here, since the library would stop at a NUL.
  if (nlohmann::json::sax_parse(cursor, cursor, &events, nlohmann::json::input_format_t::json,
                                /*strict=*/false)) {
    const std::size_t extra = text.find_first_not_of(kJsonSpace, events.read);
    if (extra == std::string_view::npos) return std::nullopt;
    return JsonFault{{"", "not valid JSON: text after its end"}, extra};
  }
  const std::size_t last = std::max<std::size_t>(events.read, 1) - 1;
  if (const auto& fault = events.to.fault()) return JsonFault{*fault, last};
  return JsonFault{{"", std::string("not valid JSON: ") + events.problem},
                   std::min(last, text.find_first_not_of(" \t\r\n,:", events.passed))};
}

}  // namespace

std::optional<JsonFault> read_json(std::string_view text, google::protobuf::Message& message,
                                   Source source) {
  if (text.size() > kLargestUncounted) {
    const std::unique_ptr<google::protobuf::Message> scratch(message.New());
    if (auto wrong = read_once(text, *scratch, source, MessageBuilder::Pass::kRehearsal))
      return wrong;
  }
  return read_once(text, message, source, MessageBuilder::Pass::kReal);
}

}  // namespace stonecutter::wire
