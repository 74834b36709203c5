#pragma once

#include <functional>
#include <optional>
#include <string>

#include <google/protobuf/message.h>

namespace stonecutter::wire {

struct MessageFile {
  std::string name;
  std::string bytes;
  std::string noun;  // What its errors call one of its messages, such as "level".
};

// Reads one message, an array of them or JSON Lines, as people save them: see docs/levels.md. Each
// is read into `message`, and then `take` is given its place, such as "pack.json:12: level 3",
// until that returns false. Returns the error, if there is one, which begins with its own place.
std::optional<std::string> for_each_filed_message(MessageFile file,
                                                  google::protobuf::Message& message,
                                                  const std::function<bool(std::string)>& take);

}  // namespace stonecutter::wire
