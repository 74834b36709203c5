#include "service/admin/playlist_differences.h"

#include <algorithm>

#include <google/protobuf/util/message_differencer.h>

#include "service/api/fields.h"

namespace stonecutter::service {
namespace {

using google::protobuf::Message;

std::optional<std::string> difference_between(const Message& a, const Message& b) {
  const google::protobuf::Reflection& reflection = *a.GetReflection();
  for (int i = 0; i < a.GetDescriptor()->field_count(); ++i) {
    const google::protobuf::FieldDescriptor* field = a.GetDescriptor()->field(i);
    std::string name(field->json_name());
    if (field->has_presence() && reflection.HasField(a, field) != reflection.HasField(b, field))
      return name;
    if (google::protobuf::util::MessageDifferencer().CompareWithFields(a, b, {field}, {field}))
      continue;
    if (field->message_type() == nullptr ||
        field->message_type() == google::protobuf::Timestamp::descriptor())
      return name;
    return rules::Fault{
        difference_between(reflection.GetMessage(a, field), reflection.GetMessage(b, field))
            .value_or("")}
        .within(name)
        .field;
  }
  return std::nullopt;
}

// Without what follows from the rest.
v1::Playlist comparable(const Playlist& playlist) {
  v1::Playlist message = playlist.definition;
  *message.mutable_start_time() = timestamp_of(playlist.record.start);
  message.clear_level_count();
  message.clear_secret();
  return message;
}

}  // namespace

std::optional<std::string> first_difference(const Playlist& old, const Playlist& wanted) {
  if (auto field = difference_between(comparable(old), comparable(wanted))) return field;
  if (old.record.levels != wanted.record.levels) return "fixed.levelIds";
  return std::nullopt;
}

rules::Check check_unfrozen(const Playlist& old, const Playlist& wanted, Time now) {
  if (old.has_ended(now)) {
    return rules::Fault{first_difference(old, wanted).value_or(""),
                        "cannot change, since the playlist has ended; create another"};
  }
  if (!old.has_begun(now)) return std::nullopt;
  if (wanted.asked_end() < old.asked_end())
    return rules::Fault{"endTime",
                        "can only be later while the playlist is open; close it to end it now"};
  v1::Playlist before = comparable(old);
  v1::Playlist after = comparable(wanted);
  for (v1::Playlist* message : {&before, &after}) {
    message->clear_title();
    message->clear_end_time();
  }
  if (auto field = difference_between(before, after))
    return rules::Fault{std::move(*field), "is frozen, since the playlist has opened"};
  const std::vector<LevelNumber>& levels = old.record.levels;
  if (levels == wanted.record.levels) return std::nullopt;
  if (old.is_ranked())
    return rules::Fault{"fixed.levelIds", "is frozen, since the playlist is ranked and has opened"};
  if (std::ranges::mismatch(levels, wanted.record.levels).in1 == levels.end()) return std::nullopt;
  return rules::Fault{"fixed.levelIds",
                      "can only gain levels at its end while the playlist is open"};
}

}  // namespace stonecutter::service
