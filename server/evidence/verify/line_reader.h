#pragma once

#include <array>
#include <cstdint>
#include <istream>
#include <string>

namespace stonecutter::evidence {

// The lines of a UTF-8 file, less what an editor or a transfer may add: a byte-order mark, carriage
// returns and blank lines.
class LineReader {
 public:
  explicit LineReader(std::istream& file) : file_(&file) {}

  // False at the end, or once there is a problem.
  bool next(std::string& line) {
    for (line.clear(); line.empty() && problem_.empty() && !file_->eof();) {
      read_line(line);
      if (++line_number_ == 1) begin(line);
      line.erase(line.find_last_not_of(" \t\r") + 1);
    }
    return !line.empty() && problem_.empty();
  }

  [[nodiscard]] std::int64_t line_number() const { return line_number_; }
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  // The longest run that the rules allow takes a fraction of this.
  static constexpr std::size_t kLongestLine = std::size_t{64} << 20;

  // The JSON parser copies a line that has less room than this after it.
  static constexpr std::size_t kPadding = 64;

  void read_line(std::string& line) {
    do {
      file_->clear();
      file_->getline(block_.data(), std::ssize(block_));
      const auto size = static_cast<std::size_t>(file_->gcount() - (file_->good() ? 1 : 0));
      line.reserve(line.size() + size + kPadding);
      line.append(block_.data(), size);
      if (file_->bad()) problem_ = "the file cannot be read";
      if (line.size() > kLongestLine) problem_ = "a line is longer than the limit of 64 MiB";
    } while (file_->fail() && !file_->eof() && problem_.empty());
  }

  void begin(std::string& line) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF"))
      problem_ = "the file is UTF-16; save it as UTF-8";
  }

  std::istream* file_;
  std::array<char, 1 << 16> block_{};
  std::int64_t line_number_ = 0;
  std::string problem_;
};

}  // namespace stonecutter::evidence
