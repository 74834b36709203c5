#include "wire/codec/binary.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/unknown_field_set.h>
#include <google/protobuf/wire_format.h>

#include "wire/codec/list_limits.h"

namespace stonecutter::wire {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::internal::WireFormat;
using google::protobuf::internal::WireFormatLite;

rules::Fault unknown_field(int number, const Descriptor& type) {
  return {"", "field number " + std::to_string(number) + " of " + std::string(type.name()) +
                  " is unknown or has the wrong type"};
}

rules::Fault not_binary(const Descriptor& type) {
  return {"", "not a binary " + std::string(type.name()) + " message, or its text is not UTF-8"};
}

// Walks the bytes and keeps nothing. It finds what protobuf would keep without bound: the items of
// lists, and unknown fields.
class BinarySurvey {
 public:
  BinarySurvey(std::string_view bytes, const Descriptor& root)
      : input_(reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size())),
        root_(&root) {}

  rules::Check run() {
    Lengths lengths;
    return walk(*root_, lengths);
  }

 private:
  // Of the lists within one item. A field that comes twice is merged, so its lists count together.
  using Lengths = std::vector<std::pair<const FieldDescriptor*, std::size_t>>;

  struct Step {
    const FieldDescriptor* field;
    std::size_t length;  // So far, if it is a list.
  };

  rules::Check walk(const Descriptor& type, Lengths& lengths) {
    while (const std::uint32_t tag = input_.ReadTag()) {
      const int number = WireFormatLite::GetTagFieldNumber(tag);
      const FieldDescriptor* field = type.FindFieldByNumber(number);
      if (field == nullptr ||
          WireFormatLite::GetTagWireType(tag) != WireFormat::WireTypeForField(field))
        return unknown_field(number, type).within(path());
      const std::size_t length = field->is_repeated() ? lengthen(*field, lengths) : 0;
      const auto list = [&] {
        return rules::Fault{std::string(field->json_name()), ""}.within(path()).field;
      };
      if (auto fault = limits_.count(length, steps_.empty(), list)) return fault;
      if (field->message_type() != nullptr) {
        if (auto fault = enter({field, length}, lengths)) return fault;
      } else if (!WireFormatLite::SkipField(&input_, tag)) {
        return not_binary(*root_);
      }
    }
    return input_.ConsumedEntireMessage() ? rules::Check() : not_binary(*root_);
  }

  // No message holds one of its own type, so the schema bounds the depth.
  rules::Check enter(Step step, Lengths& around) {
    int size = 0;
    if (!input_.ReadVarintSizeAsInt(&size)) return not_binary(*root_);
    const auto outer_limit = input_.PushLimit(size);
    steps_.push_back(step);
    Lengths own;
    auto fault = walk(*step.field->message_type(), step.field->is_repeated() ? own : around);
    steps_.pop_back();
    input_.PopLimit(outer_limit);
    return fault;
  }

  static std::size_t lengthen(const FieldDescriptor& list, Lengths& lengths) {
    const auto found = std::ranges::find(lengths, &list, &Lengths::value_type::first);
    return ++(found != lengths.end() ? *found : lengths.emplace_back(&list, 0)).second;
  }

  [[nodiscard]] std::string path() const {
    std::string path;
    for (const auto& [field, length] : steps_) {
      path.append(path.empty() ? "" : ".").append(field->json_name());
      if (field->is_repeated()) path = rules::element(path, length - 1);
    }
    return path;
  }

  google::protobuf::io::CodedInputStream input_;
  const Descriptor* root_;
  std::vector<Step> steps_;
  ListLimits limits_;
};

rules::Check find_unknown(const Message& message) {
  const auto& reflection = *message.GetReflection();
  if (const auto& unknown = reflection.GetUnknownFields(message); !unknown.empty())
    return unknown_field(unknown.field(0).number(), *message.GetDescriptor());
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

void set_encoded_field(Message& message, int number, const std::string& bytes) {
  message.GetReflection()->MutableUnknownFields(&message)->AddLengthDelimited(number, bytes);
}

rules::Check read_binary(std::string_view bytes, Message& message) {
  if (bytes.size() > kLargestUncounted) {
    if (auto fault = BinarySurvey(bytes, *message.GetDescriptor()).run()) return fault;
  }
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
    return not_binary(*message.GetDescriptor());
  return find_unknown(message);
}

}  // namespace stonecutter::wire
