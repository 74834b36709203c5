#pragma once

#include <cstdint>

#include <boost/container/small_vector.hpp>

#include "rules/fault.h"
#include "wire/codec/list_limits.h"
#include "wire/codec/scalar.h"

namespace stonecutter::wire {

// Fills a message from the events of a JSON parser. Each step returns false once something is
// wrong, and `fault` then says what and where.
class MessageBuilder {
 public:
  // A rehearsal finds the same faults, and holds lists to their limits, but keeps none of their
  // items.
  enum class Pass : std::uint8_t { kRehearsal, kReal };

  MessageBuilder(google::protobuf::Message& root, bool numbers_may_be_null, Pass pass)
      : root_(&root), numbers_may_be_null_(numbers_may_be_null), pass_(pass) {}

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
    // Asking a message for these two takes longer than setting a field does.
    const google::protobuf::Descriptor* type;
    const google::protobuf::Reflection* reflection = message->GetReflection();
    const google::protobuf::FieldDescriptor* field = nullptr;
    std::uint64_t fields_given = 0;
    bool in_array = false;
    std::size_t elements = 0;
  };

  bool begin_value();
  void end_value();
  // Of the value being read, or of the list that it is an item of.
  [[nodiscard]] std::string path(bool of_its_list = false) const;
  bool fail(std::string problem, std::string_view last_name = {});

  google::protobuf::Message* root_;
  bool numbers_may_be_null_;
  Pass pass_;
  ListLimits limits_;
  boost::container::small_vector<Frame, 8> frames_;
  rules::Check fault_;
};

}  // namespace stonecutter::wire
