#include <simdjson.h>

#include "wire/codec/json.h"
#include "wire/codec/message_builder.h"

namespace stonecutter::wire {
namespace {

using simdjson::dom::element;

bool build(element value, MessageBuilder& to);

bool build_object(simdjson::dom::object object, MessageBuilder& to) {
  if (!to.begin_object()) return false;
  for (const auto [name, value] : object) {
    if (!to.key(name) || !build(value, to)) return false;
  }
  return to.end_object();
}

bool build_array(simdjson::dom::array array, MessageBuilder& to) {
  if (!to.begin_array()) return false;
  for (const element item : array) {
    if (!build(item, to)) return false;
  }
  return to.end_array();
}

// The builder refuses whatever is deeper than the schema.
bool build(element value, MessageBuilder& to) {
  using enum simdjson::dom::element_type;
  switch (value.type()) {
    case OBJECT:
      return build_object(value.get_object().value_unsafe(), to);
    case ARRAY:
      return build_array(value.get_array().value_unsafe(), to);
    case STRING:
      return to.scalar(value.get_string().value_unsafe());
    case BOOL:
      return to.scalar(value.get_bool().value_unsafe());
    case NULL_VALUE:
      return to.null();
    default:
      return to.scalar(value.get_double().value_unsafe());
  }
}

}  // namespace

rules::Check read_json_request(std::string_view text, google::protobuf::Message& message) {
  // Each thread keeps room for the longest that it has parsed.
  constexpr std::size_t kLongestParsed = 4 << 10;
  thread_local simdjson::dom::parser parser(kLongestParsed);
  element root;
  MessageBuilder builder(message, true, MessageBuilder::Pass::kReal);
  if (text.size() <= kLongestParsed &&
      parser.parse(text.data(), text.size()).get(root) == simdjson::SUCCESS && build(root, builder))
    return std::nullopt;
  message.Clear();
  auto wrong = read_json(text, message);
  return wrong ? std::move(wrong->fault) : rules::Check();
}

}  // namespace stonecutter::wire
