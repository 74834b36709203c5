#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace stonecutter::store {

struct Transfer {
  std::filesystem::path folder;
  std::string url;
  std::string admin_token;  // Empty if the folder has none.
  // Each row counts twice: as it is copied, and as it is checked.
  std::function<void(std::size_t)> on_total;
  std::function<void(std::size_t)> on_progress;
};

struct CopiedTable {
  std::string name;
  std::size_t rows = 0;
};

// Copies a data folder that no server is using into an empty PostgreSQL database, reads every row
// back, and only then commits. It throws one line for the operator.
std::vector<CopiedTable> copy_to_postgres(const Transfer& transfer);

}  // namespace stonecutter::store
