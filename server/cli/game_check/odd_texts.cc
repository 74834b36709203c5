#include "cli/game_check/odd_texts.h"

#include "games/custom/text_game.h"
#include "wire/text_file.h"

namespace stonecutter::cli {
namespace {

std::string repeated_to_the_limit(const std::string& part) {
  std::string text;
  while (text.size() + part.size() <= custom::kLongestText) text += part;
  return text;
}

// Splitting it there leaves whole characters.
std::size_t random_boundary(const std::string& text, levels::Random& random) {
  return wire::character_boundary(text, random.below(text.size() + 1));
}

std::string with_a_number_replaced(const std::string& text, std::size_t from,
                                   const std::string& number) {
  constexpr const char* kDigits = "0123456789";
  std::size_t start = text.find_first_of(kDigits, from);
  if (start == std::string::npos) start = std::min(text.find_first_of(kDigits), text.size());
  return text.substr(0, start) + number +
         text.substr(std::min(text.find_first_not_of(kDigits, start), text.size()));
}

}  // namespace

std::vector<std::string> odd_texts() {
  std::vector<std::string> texts{"",
                                 " ",
                                 "\n",
                                 "\r\n\t",
                                 std::string(1, '\0'),
                                 "0",
                                 "-1",
                                 "1.5",
                                 "1e999",
                                 "NaN",
                                 "99999999999999999999999",
                                 "a",
                                 "x y z",
                                 "null",
                                 "[]",
                                 "{}",
                                 "[null]",
                                 "\"",
                                 "\\",
                                 "%s%n{0}",
                                 "__proto__",
                                 "constructor",
                                 "<b>&",
                                 "é",
                                 "²",
                                 "٣",
                                 "\u2028",
                                 "\ufeff",
                                 "😀",
                                 "a😀😀😀😀😀😀😀😀😀😀"};
  for (const char* part : {"9", "1 ", " ", "a", "[", "😀"})
    texts.push_back(repeated_to_the_limit(part));
  return texts;
}

std::vector<std::string> spoilt_copies(const std::string& text, levels::Random& random) {
  const std::size_t at = random_boundary(text, random);
  const std::string head = text.substr(0, at);
  const std::string tail = text.substr(at);
  std::vector<std::string> copies{head,
                                  tail,
                                  tail + head,
                                  text + " " + text,
                                  " " + text + "\n",
                                  head + "😀" + tail,
                                  repeated_to_the_limit(text + " ")};
  for (const char* number : {"0", "9", "-1", "4294967297"})
    copies.push_back(with_a_number_replaced(text, at, number));
  std::erase_if(copies, [](const std::string& copy) { return copy.size() > custom::kLongestText; });
  return copies;
}

}  // namespace stonecutter::cli
