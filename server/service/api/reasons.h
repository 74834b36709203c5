#pragma once

#include "service/support/refusal.h"
#include "stonecutter/v1/error.pb.h"

namespace stonecutter::service {

v1::Code code_of(const Refusal& refusal);
v1::ErrorDetail detail_of(const Refusal& refusal);

}  // namespace stonecutter::service
