#include "wire/codec/scalar.h"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include <google/protobuf/util/time_util.h>

namespace stonecutter::wire {
namespace {

using google::protobuf::FieldDescriptor;

std::optional<double> number_in(const Scalar& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  const auto* text = std::get_if<std::string_view>(&value);
  if (text == nullptr) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(text->begin(), text->end(), number);
  if (error != std::errc{} || end != text->end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<std::int32_t> whole_number_in(const Scalar& value) {
  using Limits = std::numeric_limits<std::int32_t>;
  const auto number = number_in(value);
  if (!number || *number != std::trunc(*number) || *number < Limits::min() ||
      *number > Limits::max()) {
    return std::nullopt;
  }
  return static_cast<std::int32_t>(*number);
}

// "900.000" is nine hundred to some people and nine hundred thousand to others.
bool may_group_thousands(const Scalar& value) {
  const auto* text = std::get_if<std::string_view>(&value);
  return text != nullptr && text->size() > 4 && text->find_last_of(".,") == text->size() - 4;
}

std::optional<bool> truth_in(const Scalar& value) {
  if (value == Scalar(true) || value == Scalar(std::string_view("true"))) return true;
  if (value == Scalar(false) || value == Scalar(std::string_view("false"))) return false;
  return std::nullopt;
}

const google::protobuf::EnumValueDescriptor* enum_in(const Scalar& value,
                                                     const FieldDescriptor& field) {
  if (const auto* name = std::get_if<std::string_view>(&value)) {
    const auto& type = *field.enum_type();
    for (int i = 0; i < type.value_count(); ++i) {
      if (type.value(i)->name() == *name) return type.value(i);
    }
    return nullptr;
  }
  const auto number = whole_number_in(value);
  return number ? field.enum_type()->FindValueByNumber(*number) : nullptr;
}

std::optional<google::protobuf::Timestamp> time_in(const Scalar& value) {
  const auto* text = std::get_if<std::string_view>(&value);
  google::protobuf::Timestamp time;
  if (text == nullptr || !google::protobuf::util::TimeUtil::FromString(std::string(*text), &time))
    return std::nullopt;
  return time;
}

}  // namespace

bool is_time(const FieldDescriptor& field) {
  static const auto* const time = google::protobuf::Timestamp::descriptor();
  return field.message_type() == time && !field.is_repeated();
}

std::optional<std::string> assign(google::protobuf::Message& message,
                                  const google::protobuf::Reflection& reflection,
                                  const FieldDescriptor& field, const Scalar& value) {
  using google::protobuf::Reflection;
  const auto store = [&](auto set, auto add, const auto& content) {
    (reflection.*(field.is_repeated() ? add : set))(&message, &field, content);
    return std::nullopt;
  };
  if (const auto time = is_time(field) ? time_in(value) : std::nullopt) {
    reflection.MutableMessage(&message, &field)->CopyFrom(*time);
    return std::nullopt;
  }
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      if (may_group_thousands(value)) {
        return "is ambiguous: write a whole number with no thousands separator and no decimals";
      }
      if (const auto number = whole_number_in(value)) {
        return store(&Reflection::SetInt32, &Reflection::AddInt32, *number);
      }
      break;
    case FieldDescriptor::CPPTYPE_DOUBLE:
      if (const auto number = number_in(value)) {
        return store(&Reflection::SetDouble, &Reflection::AddDouble, *number);
      }
      break;
    case FieldDescriptor::CPPTYPE_BOOL:
      if (const auto truth = truth_in(value)) {
        return store(&Reflection::SetBool, &Reflection::AddBool, *truth);
      }
      break;
    case FieldDescriptor::CPPTYPE_ENUM:
      if (const auto* known = enum_in(value, field)) {
        return store(&Reflection::SetEnum, &Reflection::AddEnum, known);
      }
      break;
    case FieldDescriptor::CPPTYPE_STRING:
      if (const auto* text = std::get_if<std::string_view>(&value)) {
        using Setter = void (Reflection::*)(google::protobuf::Message*, const FieldDescriptor*,
                                            std::string) const;
        return store(Setter{&Reflection::SetString}, Setter{&Reflection::AddString},
                     std::string(*text));
      }
      break;
    default:
      break;
  }
  return expectation(field);
}

std::string expectation(const FieldDescriptor& field) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return "must be a whole number that fits 32 bits";
    case FieldDescriptor::CPPTYPE_BOOL:
      return "must be true or false";
    case FieldDescriptor::CPPTYPE_STRING:
      return "must be a string";
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return is_time(field)
                 ? "must be a time such as 2027-01-08T17:00:00Z or 2027-01-09T02:00:00+09:00"
                 : "must be an object";
    case FieldDescriptor::CPPTYPE_ENUM: {
      std::string names;
      for (int i = 1; i < field.enum_type()->value_count(); ++i) {
        names.append(i > 1 ? ", " : "").append(field.enum_type()->value(i)->name());
      }
      return "must be one of: " + names;
    }
    default:
      return "must be a number";
  }
}

}  // namespace stonecutter::wire
