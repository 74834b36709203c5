#pragma once

#include <string>

#include "service/options.h"
#include "service/ports/clock.h"

namespace stonecutter::service {

// Whom the provider vouches for. Throws a Refusal that says why the token will not do.
std::string subject_of(const IdentityProvider& provider, const std::string& token, Time now);

}  // namespace stonecutter::service
