#include "wire/codec/message_builder.h"

#include <utility>

#include "wire/text_file.h"

namespace stonecutter::wire {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

const FieldDescriptor* find_field(const Descriptor& type, std::string_view name) {
  for (int i = 0; i < type.field_count(); ++i) {
    if (type.field(i)->json_name() == name || type.field(i)->name() == name) return type.field(i);
  }
  return nullptr;
}

std::string known_fields(const Descriptor& type) {
  std::string names;
  for (int i = 0; i < type.field_count(); ++i) {
    names.append(i > 0 ? ", " : "").append(type.field(i)->json_name());
  }
  return std::string(type.name()) + " has " + (names.empty() ? "none" : names);
}

}  // namespace

bool MessageBuilder::begin_object() {
  if (frames_.empty()) {
    frames_.push_back({root_, root_->GetDescriptor()});
    return true;
  }
  if (!begin_value()) return false;
  const Frame& parent = frames_.back();
  if (parent.field->message_type() == nullptr || is_time(*parent.field))
    return fail(expectation(*parent.field));
  const auto& reflection = *parent.reflection;
  frames_.push_back({parent.in_array ? reflection.AddMessage(parent.message, parent.field)
                                     : reflection.MutableMessage(parent.message, parent.field),
                     parent.field->message_type()});
  return true;
}

bool MessageBuilder::end_object() {
  frames_.pop_back();
  if (!frames_.empty()) end_value();
  return true;
}

bool MessageBuilder::begin_array() {
  if (frames_.empty() || frames_.back().in_array || !frames_.back().field->is_repeated()) {
    return begin_value() && fail(expectation(*frames_.back().field) + ", not an array");
  }
  frames_.back().in_array = true;
  frames_.back().elements = 0;
  return true;
}

bool MessageBuilder::end_array() {
  frames_.back().in_array = false;
  return true;
}

bool MessageBuilder::key(std::string_view name) {
  Frame& frame = frames_.back();
  const Descriptor& type = *frame.type;
  frame.field = find_field(type, name);
  if (frame.field == nullptr) return fail("unknown field; " + known_fields(type), excerpt(name));
  const std::uint64_t bit = std::uint64_t{1} << (frame.field->index() % 64);
  if ((frame.fields_given & bit) != 0) return fail("is given twice; keep one");
  frame.fields_given |= bit;
  return true;
}

bool MessageBuilder::scalar(const Scalar& value) {
  if (!begin_value()) return false;
  const Frame& frame = frames_.back();
  auto problem = assign(*frame.message, *frame.reflection, *frame.field, value);
  if (problem) return fail(std::move(*problem));
  end_value();
  return true;
}

// A null field is one that was left out.
bool MessageBuilder::null() {
  if (!frames_.empty() && !frames_.back().in_array &&
      (numbers_may_be_null_ ||
       frames_.back().field->cpp_type() != FieldDescriptor::CPPTYPE_INT32)) {
    return true;
  }
  return begin_value() && fail(expectation(*frames_.back().field) + ", not null");
}

bool MessageBuilder::begin_value() {
  if (frames_.empty()) return fail("the JSON must be an object");
  Frame& frame = frames_.back();
  ++frame.elements;
  if (frame.field->is_repeated() && !frame.in_array) return fail("must be an array");
  if (const auto* choice = frame.field->real_containing_oneof()) {
    const auto* other = frame.reflection->GetOneofFieldDescriptor(*frame.message, choice);
    if (other != nullptr)
      return fail("cannot be given with " + std::string(other->json_name()) + "; keep one");
  }
  if (pass_ == Pass::kReal || !frame.in_array) return true;
  fault_ = limits_.count(frame.elements, frames_.size() == 1, [&] { return path(true); });
  return !fault_;
}

void MessageBuilder::end_value() {
  const Frame& frame = frames_.back();
  if (pass_ == Pass::kRehearsal && frame.in_array)
    frame.reflection->RemoveLast(frame.message, frame.field);
}

std::string MessageBuilder::path(bool of_its_list) const {
  std::string path;
  for (const Frame& frame : frames_) {
    if (frame.field == nullptr) continue;
    path.append(path.empty() ? "" : ".").append(frame.field->json_name());
    if (frame.in_array && (!of_its_list || &frame != &frames_.back()))
      path = rules::element(path, frame.elements - 1);
  }
  return path;
}

bool MessageBuilder::fail(std::string problem, std::string_view last_name) {
  fault_ = rules::Fault{std::string(last_name), std::move(problem)}.within(path());
  return false;
}

}  // namespace stonecutter::wire
