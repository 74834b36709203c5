#include "web/assets.h"

namespace stonecutter::web {

std::span<const Asset> assets() { return {}; }

}  // namespace stonecutter::web
