#pragma once

#include <string>

#include <tl/expected.hpp>

#include "service/options.h"
#include "service/ports/clock.h"

namespace stonecutter::service {

// Whom the claims of a signed token vouch for, or else why they will not do.
tl::expected<std::string, std::string> subject_in(const std::string& text,
                                                  const IdentityProvider& provider, Time now);

}  // namespace stonecutter::service
