#pragma once

#include <filesystem>
#include <memory>

#include "service/ports/store.h"

namespace stonecutter::store {

// The store in a data folder, which it creates if need be and locks. If it cannot be opened, the
// exception's text is one line for the operator.
std::unique_ptr<service::Store> open_sqlite_store(const std::filesystem::path& folder);

}  // namespace stonecutter::store
