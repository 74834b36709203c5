#pragma once

#include <ostream>
#include <stdexcept>
#include <string>

#include <gmock/gmock.h>

#include "stonecutter/client.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter {

std::ostream& operator<<(std::ostream& out, const Error& error);

}  // namespace stonecutter

namespace stonecutter::test {

// With protobuf's own reader, not the server's.
void parse_into(const std::string& json, google::protobuf::Message& message);

template <typename Message>
Message parse(const std::string& json) {
  Message message;
  parse_into(json, message);
  return message;
}

template <typename T>
T ok(Result<T> result) {
  if (!result) throw std::runtime_error(testing::PrintToString(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// "CODE_ABORTED STALE_TURN turn", or "ok".
template <typename T>
std::string refusal(const Result<T>& result) {
  if (result) return "ok";
  const Error& error = result.error();
  return v1::Code_Name(error.code) + " " + error.reason + (error.field.empty() ? "" : " ") +
         error.field;
}

inline constexpr const char* kForbidden = "CODE_FAILED_PRECONDITION MOVE_NOT_ALLOWED move";

inline std::string invalid(const std::string& field) {
  return "CODE_INVALID_ARGUMENT INVALID_FIELD " + field;
}

v1::Move skip();
v1::Move robot();
v1::Move resign();
v1::Move miss(v1::Game game);

// A family of easy levels, each different.
v1::Level easy_level(v1::Game game, int variant);

}  // namespace stonecutter::test

#define EXPECT_SAME(a, b) EXPECT_EQ((a).DebugString(), (b).DebugString())
