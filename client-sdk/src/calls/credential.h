#pragma once

#include <string>

#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter::sdk {

// Stands for the request's secret, or for its identity token's subject, and cannot sign anyone in.
// It is empty if the request has neither. The token is not verified: only the server does that.
std::string fingerprint_of(const v1::SignInRequest& request);
std::string fingerprint_of_identity(const std::string& identity_token);

}  // namespace stonecutter::sdk
