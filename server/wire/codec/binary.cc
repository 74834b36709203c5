#include "wire/codec/binary.h"

#include <string>
#include <vector>

#include <google/protobuf/unknown_field_set.h>

namespace stonecutter::wire {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

rules::Check find_unknown(const Message& message) {
  const auto& reflection = *message.GetReflection();
  if (const auto& unknown = reflection.GetUnknownFields(message); !unknown.empty()) {
    return rules::Fault{"", "field number " + std::to_string(unknown.field(0).number()) + " of " +
                                std::string(message.GetDescriptor()->name()) +
                                " is unknown or has the wrong type"};
  }
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->enum_type() != nullptr && !field->is_repeated()) {
      const int number = reflection.GetEnumValue(message, field);
      if (field->enum_type()->FindValueByNumber(number) != nullptr) continue;
      return rules::Fault{
          std::string(field->json_name()),
          std::to_string(number) + " is not a value of " + std::string(field->enum_type()->name())};
    }
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) {
      const auto fault = find_unknown(reflection.GetMessage(message, field));
      if (fault) return fault->within(field->json_name());
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
      const auto fault = find_unknown(reflection.GetRepeatedMessage(message, field, i));
      if (fault)
        return fault->within(rules::element(field->json_name(), static_cast<std::size_t>(i)));
    }
  }
  return std::nullopt;
}

}  // namespace

rules::Check read_binary(std::string_view bytes, Message& message) {
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return rules::Fault{"", "not a binary " + std::string(message.GetDescriptor()->name()) +
                                " message, or its text is not UTF-8"};
  }
  return find_unknown(message);
}

}  // namespace stonecutter::wire
