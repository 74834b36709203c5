#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cstring>
#include <map>
#include <stdexcept>
#include <vector>

#include <google/protobuf/timestamp.pb.h>
#include <google/protobuf/util/json_util.h>

#include "wire/codec/json.h"

namespace stonecutter::wire {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

std::string printed_by_protobuf(const Message& message) {
  google::protobuf::util::JsonPrintOptions options;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string text;
  const auto status = google::protobuf::util::MessageToJsonString(message, &text, options);
  if (!status.ok()) throw std::logic_error("cannot print JSON: " + status.ToString());
  return text;
}

// What a type's descriptor says, which takes longer to ask for than a field does to print.
struct Layout {
  struct Field {
    const FieldDescriptor* descriptor;
    std::string label;  // Its name in quotes, and a colon.
    FieldDescriptor::Type type;
    bool has_presence;
    bool is_repeated;
    const Layout* inner;  // Null unless it holds messages.
  };

  const Reflection* reflection = nullptr;
  bool is_well_known = false;
  std::vector<Field> fields;
};

const Layout& layout_of(const Message& message) {
  thread_local std::map<const Reflection*, Layout> layouts;
  const Reflection* reflection = message.GetReflection();
  const auto [place, is_new] = layouts.try_emplace(reflection);
  Layout& layout = place->second;
  if (!is_new) return layout;
  const Descriptor& type = *message.GetDescriptor();
  layout = {reflection, type.well_known_type() != Descriptor::WELLKNOWNTYPE_UNSPECIFIED};
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    const Layout* inner = nullptr;
    if (field.message_type() != nullptr && !field.is_map())
      inner = &layout_of(*reflection->GetMessageFactory()->GetPrototype(field.message_type()));
    layout.fields.push_back({&field, '"' + std::string(field.json_name()) + "\":", field.type(),
                             field.has_presence(), field.is_repeated(), inner});
  }
  return layout;
}

// Protobuf's printer would cost more than all the rest of a move. This one knows the kinds of field
// that play and boards use, and leaves any message with another kind to protobuf's.
class Printer {
 public:
  std::string print(const Message& root) && {
    put_message(root, layout_of(root));
    text_.resize(size_);
    return std::move(text_);
  }

 private:
  void put_message(const Message& message, const Layout& layout) {
    const std::size_t start = size_;
    if (layout.is_well_known ? put_timestamp(message) : put_fields(message, layout)) return;
    size_ = start;
    put(printed_by_protobuf(message));
  }

  bool put_fields(const Message& message, const Layout& layout) {
    const Reflection& reflection = *layout.reflection;
    put("{");
    for (const Layout::Field& field : layout.fields) {
      if (field.has_presence && !reflection.HasField(message, field.descriptor)) continue;
      put(field.label);
      if (!(field.is_repeated ? put_list(message, reflection, field)
                              : put_value(message, reflection, field)))
        return false;
      put(",");
    }
    close("}");
    return true;
  }

  bool put_list(const Message& message, const Reflection& reflection, const Layout::Field& field) {
    if (field.inner == nullptr) return false;
    put("[");
    for (int i = 0, count = reflection.FieldSize(message, field.descriptor); i < count; ++i) {
      put_message(reflection.GetRepeatedMessage(message, field.descriptor, i), *field.inner);
      put(",");
    }
    close("]");
    return true;
  }

  bool put_value(const Message& message, const Reflection& reflection, const Layout::Field& own) {
    const FieldDescriptor& field = *own.descriptor;
    switch (own.type) {
      case FieldDescriptor::TYPE_INT32:
        put_number(reflection.GetInt32(message, &field));
        return true;
      case FieldDescriptor::TYPE_BOOL:
        put(reflection.GetBool(message, &field) ? "true" : "false");
        return true;
      case FieldDescriptor::TYPE_STRING:
        put_string(reflection.GetStringReference(message, &field, &scratch_));
        return true;
      case FieldDescriptor::TYPE_MESSAGE:
        put_message(reflection.GetMessage(message, &field), *own.inner);
        return true;
      case FieldDescriptor::TYPE_ENUM: {
        const auto* value =
            field.enum_type()->FindValueByNumber(reflection.GetEnumValue(message, &field));
        if (value != nullptr) put_string(value->name());
        return value != nullptr;
      }
      default:
        return false;
    }
  }

  // The server's times are whole milliseconds.
  bool put_timestamp(const Message& message) {
    using namespace std::chrono;
    constexpr sys_days kEnd = year(9'999) / 1 / 1;
    const auto* time =
        google::protobuf::DynamicCastToGenerated<google::protobuf::Timestamp>(&message);
    if (time == nullptr || time->nanos() % 1'000'000 != 0) return false;
    const sys_seconds moment{seconds(time->seconds())};
    if (time->seconds() < 0 || moment >= kEnd) return false;
    const year_month_day date = floor<days>(moment);
    const hh_mm_ss clock(moment - floor<days>(moment));
    put_digits("\"", static_cast<int>(date.year()), 4);
    put_digits("-", static_cast<unsigned>(date.month()), 2);
    put_digits("-", static_cast<unsigned>(date.day()), 2);
    put_digits("T", clock.hours().count(), 2);
    put_digits(":", clock.minutes().count(), 2);
    put_digits(":", clock.seconds().count(), 2);
    if (time->nanos() != 0) put_digits(".", time->nanos() / 1'000'000, 3);
    put("Z\"");
    return true;
  }

  // Angle brackets are escaped too, so that a reply is safe inside a page's script.
  void put_string(std::string_view text) {
    static constexpr auto kEscaped = [] {
      std::array<bool, 256> escaped{};
      std::fill_n(escaped.begin(), ' ', true);
      for (const char byte : std::string_view("\"\\<>\x7f"))
        escaped[static_cast<unsigned char>(byte)] = true;
      return escaped;
    }();
    constexpr std::string_view kHex = "0123456789abcdef";
    put("\"");
    while (true) {
      const auto plain = static_cast<std::size_t>(
          std::ranges::find_if(text, [](unsigned char byte) { return kEscaped[byte]; }) -
          text.begin());
      put(text.substr(0, plain));
      if (plain == text.size()) break;
      const auto byte = static_cast<unsigned char>(text[plain]);
      put(byte == '"' || byte == '\\' ? std::string{'\\', text[plain]}
                                      : std::string("\\u00") + kHex[byte / 16] + kHex[byte % 16]);
      text.remove_prefix(plain + 1);
    }
    put("\"");
  }

  void put_number(std::int32_t number) {
    constexpr std::size_t kLongest = 11;
    char* start = room_for(kLongest);
    size_ += static_cast<std::size_t>(std::to_chars(start, start + kLongest, number).ptr - start);
  }

  void put_digits(std::string_view before, std::int64_t number, std::size_t count) {
    put(before);
    char* start = room_for(count);
    for (std::size_t i = count; i-- > 0; number /= 10)
      start[i] = static_cast<char>('0' + (number % 10));
    size_ += count;
  }

  // In place of the last comma, if there is one.
  void close(std::string_view bracket) {
    if (text_[size_ - 1] == ',') --size_;
    put(bracket);
  }

  // The string's own append is a call into the library, which costs more than these few bytes.
  void put(std::string_view bytes) {
    std::memcpy(room_for(bytes.size()), bytes.data(), bytes.size());
    size_ += bytes.size();
  }

  char* room_for(std::size_t count) {
    if (size_ + count > text_.size()) [[unlikely]]
      text_.resize((2 * size_) + count + 1'000);
    return text_.data() + size_;
  }

  std::string text_;
  std::size_t size_ = 0;
  std::string scratch_;
};

}  // namespace

std::string to_json(const Message& message) { return Printer().print(message); }

}  // namespace stonecutter::wire
