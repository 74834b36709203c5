#pragma once

#include <cstdint>
#include <vector>

#include "rules/fault.h"
#include "wire/codec/scalar.h"

namespace stonecutter::wire {

// Fills a message from the events of a JSON parser. Each step returns false once something is
// wrong, and `fault` then says what and where.
class MessageBuilder {
 public:
  MessageBuilder(google::protobuf::Message& root, bool numbers_may_be_null)
      : root_(&root), numbers_may_be_null_(numbers_may_be_null) {}

  bool begin_object();
  bool end_object();
  bool begin_array();
  bool end_array();
  bool key(std::string_view name);
  bool scalar(const Scalar& value);
  bool null();

  [[nodiscard]] const rules::Check& fault() const { return fault_; }

 private:
  struct Frame {
    google::protobuf::Message* message;
    const google::protobuf::FieldDescriptor* field = nullptr;
    std::uint64_t fields_given = 0;
    bool in_array = false;
    std::size_t elements = 0;
  };

  bool begin_value();
  bool fail(std::string problem, std::string_view last_name = {});

  google::protobuf::Message* root_;
  bool numbers_may_be_null_;
  std::vector<Frame> frames_;
  rules::Check fault_;
};

}  // namespace stonecutter::wire
