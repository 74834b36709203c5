#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include <google/protobuf/timestamp.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "wire/codec/binary_entry.h"
#include "wire/codec/json.h"

namespace stonecutter::wire {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string printed_by_protobuf(std::string_view bytes, const Descriptor& type) {
  namespace util = google::protobuf::util;
  static util::TypeResolver* const resolver =
      util::NewTypeResolverForDescriptorPool("type", type.file()->pool());
  util::JsonPrintOptions options;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string text;
  const auto status = util::BinaryToJsonString(resolver, "type/" + std::string(type.full_name()),
                                               std::string(bytes), &text, options);
  if (!status.ok()) throw std::logic_error("cannot print JSON: " + status.ToString());
  return text;
}

// What a type's descriptor says, which takes longer to ask for than a field does to print.
struct Layout {
  struct Field {
    std::uint64_t number;
    std::string label;  // Its name in quotes, and a colon.
    FieldDescriptor::Type type;
    bool has_presence;
    bool is_repeated;
    const Layout* inner;                  // Null unless it holds messages.
    std::vector<std::string> enum_names;  // In quotes, from number 0 up to the first gap.
  };

  const Descriptor* type = nullptr;
  Descriptor::WellKnownType kind = Descriptor::WELLKNOWNTYPE_UNSPECIFIED;
  std::vector<Field> fields;
};

std::vector<std::string> names_in(const google::protobuf::EnumDescriptor* type) {
  std::vector<std::string> names;
  while (const auto* value =
             type != nullptr ? type->FindValueByNumber(static_cast<int>(names.size())) : nullptr)
    names.push_back('"' + std::string(value->name()) + '"');
  return names;
}

const Layout& layout_of(const Descriptor& type) {
  thread_local std::map<const Descriptor*, Layout> layouts;
  const auto [place, is_new] = layouts.try_emplace(&type);
  Layout& layout = place->second;
  if (!is_new) return layout;
  layout = {&type, type.well_known_type()};
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    const bool holds_messages = field.message_type() != nullptr && !field.is_map();
    layout.fields.push_back({static_cast<std::uint64_t>(field.number()),
                             '"' + std::string(field.json_name()) + "\":", field.type(),
                             field.has_presence(), field.is_repeated(),
                             holds_messages ? &layout_of(*field.message_type()) : nullptr,
                             names_in(field.enum_type())});
  }
  return layout;
}

// Protobuf's printer would cost more than all the rest of a move, and so would its reflection. This
// one works from the binary form. It knows the kinds of field that play and boards use, and leaves
// any message with another kind to protobuf's.
class Printer {
 public:
  std::string print(const Message& root) {
    constexpr std::size_t kLargestKept = 16 << 10;
    root.SerializeToString(&bytes_);
    size_ = 0;
    entries_.clear();
    put_message(bytes_, layout_of(*root.GetDescriptor()));
    if (text_.size() <= kLargestKept) return {text_.data(), size_};
    text_.resize(size_);
    return std::exchange(*this, {}).text_;
  }

 private:
  void put_message(std::string_view bytes, const Layout& layout) {
    const std::size_t start = size_;
    const std::size_t first = entries_.size();
    for (std::string_view rest = bytes; !rest.empty();) entries_.push_back(take_entry(rest));
    const bool printed =
        layout.kind == Descriptor::WELLKNOWNTYPE_UNSPECIFIED
            ? put_fields(first, layout)
            : layout.kind == Descriptor::WELLKNOWNTYPE_TIMESTAMP && put_timestamp(first);
    entries_.resize(first);
    if (printed) return;
    size_ = start;
    put(printed_by_protobuf(bytes, *layout.type));
  }

  // The message's entries are those from `first` on.
  bool put_fields(std::size_t first, const Layout& layout) {
    put("{");
    for (const Layout::Field& field : layout.fields) {
      const Entry entry = find(first, field.number);
      if (field.has_presence && entry.number == 0) continue;
      put(field.label);
      if (!(field.is_repeated ? put_list(first, field) : put_value(entry, field))) return false;
      put(",");
    }
    close("}");
    return true;
  }

  [[nodiscard]] Entry find(std::size_t first, std::uint64_t number) const {
    for (std::size_t i = first; i < entries_.size(); ++i) {
      if (entries_[i].number == number) return entries_[i];
    }
    return {};
  }

  bool put_list(std::size_t first, const Layout::Field& field) {
    if (field.inner == nullptr) return false;
    put("[");
    for (std::size_t i = first; i < entries_.size(); ++i) {
      if (entries_[i].number != field.number) continue;
      put_message(entries_[i].bytes, *field.inner);
      put(",");
    }
    close("]");
    return true;
  }

  bool put_value(const Entry& entry, const Layout::Field& field) {
    switch (field.type) {
      case FieldDescriptor::TYPE_INT32:
        put_number(static_cast<std::int32_t>(entry.integer));
        return true;
      case FieldDescriptor::TYPE_BOOL:
        put(entry.integer != 0 ? "true" : "false");
        return true;
      case FieldDescriptor::TYPE_STRING:
        put_string(entry.bytes);
        return true;
      case FieldDescriptor::TYPE_MESSAGE:
        put_message(entry.bytes, *field.inner);
        return true;
      case FieldDescriptor::TYPE_ENUM:
        if (entry.integer >= field.enum_names.size()) return false;
        put(field.enum_names[entry.integer]);
        return true;
      default:
        return false;
    }
  }

  // The server's times are whole milliseconds.
  bool put_timestamp(std::size_t first) {
    using namespace std::chrono;
    using google::protobuf::Timestamp;
    constexpr sys_days kEnd = year(9'999) / 1 / 1;
    const seconds since_1970(find(first, Timestamp::kSecondsFieldNumber).integer);
    const auto nanos = static_cast<std::int32_t>(find(first, Timestamp::kNanosFieldNumber).integer);
    const sys_seconds moment(since_1970);
    if (nanos % 1'000'000 != 0 || since_1970.count() < 0 || moment >= kEnd) return false;
    const year_month_day date = floor<days>(moment);
    const hh_mm_ss clock(moment - floor<days>(moment));
    put_digits("\"", static_cast<int>(date.year()), 4);
    put_digits("-", static_cast<unsigned>(date.month()), 2);
    put_digits("-", static_cast<unsigned>(date.day()), 2);
    put_digits("T", clock.hours().count(), 2);
    put_digits(":", clock.minutes().count(), 2);
    put_digits(":", clock.seconds().count(), 2);
    if (nanos != 0) put_digits(".", nanos / 1'000'000, 3);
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
    std::ranges::copy(bytes, room_for(bytes.size()));
    size_ += bytes.size();
  }

  char* room_for(std::size_t count) {
    if (size_ + count > text_.size()) [[unlikely]]
      text_.resize((2 * size_) + count + 1'000);
    return text_.data() + size_;
  }

  std::string bytes_;
  std::string text_;
  std::size_t size_ = 0;
  std::vector<Entry> entries_;  // Of the messages being printed, outermost first.
};

}  // namespace

// Each thread keeps one, since memory that it has just used is the quickest to write to.
std::string to_json(const Message& message) {
  thread_local Printer printer;
  return printer.print(message);
}

}  // namespace stonecutter::wire
