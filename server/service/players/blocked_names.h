#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include <tl/expected.hpp>

namespace stonecutter::service {

// An operator's list of what no player may be called. docs/accounts.md has its format.
class BlockedNames {
 public:
  struct BadLine {
    int number = 0;
    std::string why;
  };

  // From UTF-8 with LF line ends.
  static tl::expected<BlockedNames, BadLine> parse(std::string_view text);

  [[nodiscard]] bool blocks(std::string_view name) const;

 private:
  struct Spelling;

  [[nodiscard]] bool has_entry_at(const Spelling& name, std::size_t first) const;

  // Each has a bit for every way of ending inside a word that it allows.
  std::map<std::u32string, unsigned, std::less<>> entries_;
};

}  // namespace stonecutter::service
