#include <limits>
#include <utility>

#include <boost/json/basic_parser_impl.hpp>

#include "wire/codec/json.h"
#include "wire/codec/message_builder.h"
#include "wire/text_file.h"

namespace stonecutter::wire {
namespace {

namespace json = boost::json;

constexpr std::size_t kDeepestNesting = 32;

// Passes the parser's events to a MessageBuilder. Boost.JSON fixes these names.
class Events {
 public:
  using Error = json::error_code;
  using Text = json::string_view;

  // NOLINTBEGIN(readability-identifier-naming)
  static constexpr std::size_t max_object_size = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t max_array_size = max_object_size;
  static constexpr std::size_t max_key_size = max_object_size;
  static constexpr std::size_t max_string_size = max_object_size;
  // NOLINTEND(readability-identifier-naming)

  explicit Events(MessageBuilder& builder) : builder_(&builder) {}

  bool on_object_begin(Error& error) { return pass(builder_->begin_object(), error); }
  bool on_object_end(std::size_t, Error& error) { return pass(builder_->end_object(), error); }
  bool on_array_begin(Error& error) { return pass(builder_->begin_array(), error); }
  bool on_array_end(std::size_t, Error& error) { return pass(builder_->end_array(), error); }
  bool on_null(Error& error) { return pass(builder_->null(), error); }
  bool on_bool(bool value, Error& error) { return pass(builder_->scalar(value), error); }
  bool on_double(double value, Text, Error& error) { return pass(builder_->scalar(value), error); }
  bool on_int64(std::int64_t value, Text text, Error& error) {
    return on_double(static_cast<double>(value), text, error);
  }
  bool on_uint64(std::uint64_t value, Text text, Error& error) {
    return on_double(static_cast<double>(value), text, error);
  }
  bool on_key(Text last, std::size_t, Error& error) {
    return pass(builder_->key(whole(last)), error);
  }
  bool on_string(Text last, std::size_t, Error& error) {
    return pass(builder_->scalar(std::string_view(whole(last))), error);
  }
  bool on_key_part(Text part, std::size_t size, Error& error) {
    return on_string_part(part, size, error);
  }
  bool on_string_part(Text part, std::size_t, Error&) {
    parts_.append(part.data(), part.size());
    return true;
  }
  static bool on_document_begin(Error&) { return true; }
  static bool on_document_end(Error&) { return true; }
  static bool on_number_part(Text, Error&) { return true; }
  static bool on_comment_part(Text, Error&) { return true; }
  static bool on_comment(Text, Error&) { return true; }

 private:
  static bool pass(bool fine, Error& error) {
    if (!fine) error = json::error::syntax;
    return fine;
  }

  std::string whole(Text last) {
    return std::exchange(parts_, {}).append(last.data(), last.size());
  }

  MessageBuilder* builder_;
  std::string parts_;
};

}  // namespace

std::optional<JsonFault> read_json(std::string_view text, google::protobuf::Message& message,
                                   Source source) {
  json::parse_options options;
  options.max_depth = kDeepestNesting;
  options.allow_trailing_commas = source == Source::kFile;
  MessageBuilder builder(message, source == Source::kRequest);
  json::basic_parser<Events> parser(options, builder);
  json::error_code error;
  std::size_t offset = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const std::string_view rest = text.substr(offset);
  offset += parser.write_some(false, rest.data(), rest.size(), error);
  if (const auto& fault = builder.fault()) return JsonFault{*fault, offset};
  if (!error && offset == text.size()) return std::nullopt;
  return JsonFault{{"", "not valid JSON: " + (error ? error.message() : "text after its end")},
                   offset};
}

}  // namespace stonecutter::wire
