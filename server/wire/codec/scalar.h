#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <google/protobuf/message.h>

namespace stonecutter::wire {

// A JSON value other than an object, an array or null.
using Scalar = std::variant<bool, double, std::string_view>;

// Sets the field, or adds to it if it is repeated. Returns what is wrong with the value otherwise.
// 5, 5.0 and "5" are all the same whole number.
std::optional<std::string> assign(google::protobuf::Message& message,
                                  const google::protobuf::Reflection& reflection,
                                  const google::protobuf::FieldDescriptor& field,
                                  const Scalar& value);

// What the field takes, as "must be ...".
std::string expectation(const google::protobuf::FieldDescriptor& field);

// A Timestamp, which JSON has as a string.
bool is_time(const google::protobuf::FieldDescriptor& field);

}  // namespace stonecutter::wire
