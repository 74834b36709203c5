#pragma once

#include <string_view>
#include <utility>

#include "evidence/ids.h"
#include "evidence/timestamps.h"
#include "service/ports/clock.h"
#include "service/support/invariant.h"
#include "service/support/refusal.h"
#include "wire/game_codec.h"

// Reading a request's fields, and filling a reply's.
namespace stonecutter::service {

using evidence::format_id;
using evidence::parse_id;
using evidence::time_of;
using evidence::timestamp_of;

// Refuses the call if there is a fault, naming it as part of the request's field `parent`.
inline void require_valid(const rules::Check& fault, std::string_view parent = {}) {
  if (fault) throw Refusal(Reason::kInvalidField, fault->within(parent));
}

template <typename T>
T require_valid(wire::Parsed<T> parsed, std::string_view parent) {
  if (!parsed) require_valid(parsed.error(), parent);
  return std::move(*parsed);
}

inline void require_known(bool known) {
  if (known) return;
  throw Refusal(Reason::kIdentityRequired,
                "this mode is for known players; sign in with an identityToken");
}

// A message that this server wrote to the store.
template <typename Message>
Message stored_message(const std::string& bytes) {
  Message message;
  if (!message.ParseFromString(bytes))
    throw std::runtime_error("a stored " + message.GetTypeName() + " is damaged");
  return message;
}

}  // namespace stonecutter::service
