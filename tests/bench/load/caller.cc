#include "bench/load/caller.h"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include "support/messages.h"

namespace stonecutter::bench {

Request request_of(std::string_view method, std::string_view token, const std::string& json) {
  namespace protobuf = google::protobuf;
  std::string name = fmt::format("stonecutter.v1.{}", method);
  std::ranges::replace(name, '/', '.');
  const auto* descriptor = protobuf::DescriptorPool::generated_pool()->FindMethodByName(name);
  if (descriptor == nullptr) throw std::runtime_error("there is no method " + name);
  const std::unique_ptr<protobuf::Message> message(
      protobuf::MessageFactory::generated_factory()->GetPrototype(descriptor->input_type())->New());
  test::parse_into(json, *message);
  return {method, token, message->SerializeAsString()};
}

bool Refused::is_for_load() const {
  const std::string code = field("code");
  return code == "resource_exhausted" || code == "unavailable" || code == "deadline_exceeded";
}

std::string Refused::field(std::string_view name) const {
  const std::string_view json = what();
  const std::string label = fmt::format(R"("{}":")", name);
  const std::size_t at = json.find(label);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = json.substr(at + label.size());
  return std::string(rest.substr(0, rest.find('"')));
}

}  // namespace stonecutter::bench
