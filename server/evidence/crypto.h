#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

// OpenSSL's primitives on byte strings. Any thread may call them. They throw if OpenSSL fails.
namespace stonecutter::evidence {

std::string sha256(std::string_view bytes);

// The same, of bytes that come in parts. For one thread at a time.
class Sha256 {
 public:
  Sha256();

  void add(std::string_view bytes);
  // Of the parts since the last call.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

std::string hmac_sha256(std::string_view key, std::string_view bytes);
std::string random_bytes(std::size_t count);

// Takes the same time wherever they differ.
bool same_secret(std::string_view a, std::string_view b);

}  // namespace stonecutter::evidence
