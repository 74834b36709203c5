#include <google/protobuf/timestamp.pb.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "levels/random.h"
#include "stonecutter/v1/play_service.pb.h"
#include "stonecutter/v1/player_service.pb.h"
#include "support/messages.h"
#include "support/services.h"
#include "wire/codec/binary.h"
#include "wire/codec/json.h"

namespace stonecutter::wire {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string any_text(levels::Random& random) {
  constexpr std::array kParts{"a", "\"", "\\", "<", ">", "\n", "\x01", "\x7f", "é", "🐦", ",", "}"};
  std::string text;
  for (std::size_t count = random.below(6); count > 0; --count)
    text += kParts.at(random.below(kParts.size()));
  return text;
}

void fill_at_random(Message& message, levels::Random& random);

void fill_field(Message& message, const FieldDescriptor& field, levels::Random& random) {
  const auto& reflection = *message.GetReflection();
  const auto number = static_cast<std::int32_t>(random.bits()) >> random.below(32);
  if (field.message_type() != nullptr) {
    fill_at_random(field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                       : *reflection.MutableMessage(&message, &field),
                   random);
  } else if (field.is_repeated()) {
    reflection.AddString(&message, &field, any_text(random));
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    reflection.SetString(&message, &field, any_text(random));
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
    reflection.SetEnumValue(&message, &field, static_cast<int>(random.below(5)));
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    reflection.SetBool(&message, &field, random.chance(0.5));
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE) {
    reflection.SetDouble(&message, &field, random.normal());
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_INT64) {
    reflection.SetInt64(&message, &field, number);
  } else {
    reflection.SetInt32(&message, &field, number);
  }
}

void fill_at_random(Message& message, levels::Random& random) {
  if (auto* time = dynamic_cast<google::protobuf::Timestamp*>(&message)) {
    constexpr std::array kNanos{0, 1'000'000, 120'000'000, 999'000'000, 5'000, 7};
    time->set_seconds(static_cast<std::int64_t>(random.below(9'000'000'000)) - 100'000'000);
    time->set_nanos(kNanos.at(random.below(kNanos.size())));
    return;
  }
  const auto& type = *message.GetDescriptor();
  if (type.well_known_type() != google::protobuf::Descriptor::WELLKNOWNTYPE_UNSPECIFIED) return;
  for (int i = 0; i < type.field_count(); ++i) {
    while (random.chance(0.55)) fill_field(message, *type.field(i), random);
  }
}

TEST(JsonPrinter, SaysWhatProtobufsPrinterSaysOfEveryReply) {
  levels::Random random(1);
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  for (const auto* method : test::every_method()) {
    const Message& prototype =
        *google::protobuf::MessageFactory::generated_factory()->GetPrototype(method->output_type());
    for (int round = 0; round < 40; ++round) {
      const std::unique_ptr<Message> message(prototype.New());
      fill_at_random(*message, random);
      std::string expected;
      ASSERT_TRUE(google::protobuf::util::MessageToJsonString(*message, &expected, options).ok());
      const std::string printed = to_json(*message);
      ASSERT_EQ(nlohmann::json::parse(printed).dump(), nlohmann::json::parse(expected).dump())
          << printed;
      ASSERT_EQ(printed.find_first_of("<>\n"), std::string::npos) << printed;
    }
  }
}

TEST(JsonPrinter, AFieldThatIsEncodedAlreadyIsLikeAnyOther) {
  levels::Random random(1);
  for (int round = 0; round < 40; ++round) {
    v1::Progress whole;
    fill_at_random(whole, random);
    const std::string level = whole.mutable_level()->SerializeAsString();
    v1::Progress spliced = whole;
    spliced.clear_level();
    set_encoded_field(spliced, v1::Progress::kLevelFieldNumber, level);
    ASSERT_EQ(to_json(spliced), to_json(whole));
    v1::Progress received;
    ASSERT_TRUE(received.ParseFromString(spliced.SerializeAsString()));
    EXPECT_SAME(received, whole);
  }
}

TEST(JsonPrinter, ALongMessageLeavesNothingInTheNext) {
  v1::Player player;
  for (const std::size_t size : {5U, 100'000U, 3U}) {
    player.set_display_name(std::string(size, 'a'));
    EXPECT_EQ(nlohmann::json::parse(to_json(player))["displayName"], player.display_name());
  }
}

}  // namespace
}  // namespace stonecutter::wire
