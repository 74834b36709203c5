#include "evidence/ids.h"

#include <charconv>
#include <limits>

#include "evidence/crypto.h"
#include "evidence/encoding.h"

namespace stonecutter::evidence {

Id new_id() {
  Id id = kNoId;
  while (id == kNoId) id = word_at(random_bytes(sizeof id), 0) & std::numeric_limits<Id>::max();
  return id;
}

std::string format_id(Id id) { return id == kNoId ? "" : to_hex(to_bytes({id})); }

Id parse_id(std::string_view text) {
  Id id = kNoId;
  std::from_chars(text.begin(), text.end(), id, 16);
  return id > 0 && format_id(id) == text ? id : kNoId;
}

}  // namespace stonecutter::evidence
