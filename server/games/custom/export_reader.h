#pragma once

#include "evidence/verify/export_reader.h"
#include "games/custom/codec.h"

namespace stonecutter::custom {

// For any TextGame. The codec must outlive it.
class TextReader final : public evidence::ExportReader {
 public:
  explicit TextReader(const TextCodec& codec) : ExportReader(codec), game_(&codec.text_game()) {}

  [[nodiscard]] rules::Puzzle read_puzzle(const Value& value) const override;
  [[nodiscard]] rules::Try read_try(const Value& value) const override;
  [[nodiscard]] Detail blank_detail() const override;
  bool read_detail(std::string_view member, const Value& value, Detail& detail) const override;
  [[nodiscard]] bool matches(const Detail& recorded, const rules::Verdict& verdict) const override;

  [[nodiscard]] int version_in(const Detail& recorded) const override;

 private:
  const TextGame* game_;
};

}  // namespace stonecutter::custom
