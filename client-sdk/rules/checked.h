#pragma once

#include <cstdint>
#include <string_view>

#include "stonecutter/error.h"
#include "wire/game_codec.h"

namespace stonecutter::predict {

// As the server would refuse the request's field `parent`.
tl::unexpected<Error> refusal_of(const rules::Fault& fault, std::string_view parent);

using wire::narrow;

}  // namespace stonecutter::predict
