#include "net/http/query.h"

#include <algorithm>
#include <charconv>

namespace stonecutter::net {
namespace {

// A % that no two hexadecimal digits follow stands for itself, as in a browser.
std::string form_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    if (text[at] == '%' &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.begin() + 2) {
      bytes.push_back(static_cast<char>(byte));
      at += 2;
    } else {
      bytes.push_back(text[at] == '+' ? ' ' : text[at]);
    }
  }
  return bytes;
}

}  // namespace

std::string query_parameter(std::string_view query, std::string_view name) {
  while (!query.empty()) {
    const std::string_view pair = query.substr(0, query.find('&'));
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return form_decoded(pair.substr(name.size() + 1));
    }
    query.remove_prefix(std::min(query.size(), pair.size() + 1));
  }
  return {};
}

}  // namespace stonecutter::net
