#pragma once

#include <span>
#include <string_view>

namespace stonecutter::web {

// A file of the web page, embedded in the binary.
struct Asset {
  std::string_view path;  // Such as "/" or "/app.js".
  std::string_view content_type;
  std::string_view hash;  // Of the bytes, in hexadecimal.
  std::string_view bytes;
  std::string_view gzipped;
  bool for_operators = false;
};

// None if the server is built without the page.
std::span<const Asset> assets();

}  // namespace stonecutter::web
