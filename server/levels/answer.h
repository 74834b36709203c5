#pragma once

#include <cstdint>
#include <initializer_list>

#include "rules/math/vec.h"

namespace stonecutter::levels {

// The page finds answers for itself, with the solvers as WebAssembly. For that a game defines
//
//   extern "C" std::int32_t NAME_answer(std::int32_t* words, std::int32_t round)
//
// which reads a level from `words`, and writes a winning try over it. It returns how many words it
// wrote, which is 0 if it found none. Each round, from 1, is another and longer search.
class AnswerWords {
 public:
  explicit AnswerWords(std::int32_t* words) : words_(words) {}

  rules::Int read() { return words_[read_++]; }

  void write(std::initializer_list<rules::Int> values) {
    for (const rules::Int value : values) words_[written_++] = static_cast<std::int32_t>(value);
  }

  [[nodiscard]] std::int32_t written() const { return written_; }

 private:
  std::int32_t* words_;
  std::int32_t read_ = 0;
  std::int32_t written_ = 0;
};

}  // namespace stonecutter::levels
