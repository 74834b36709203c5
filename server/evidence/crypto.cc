#include "evidence/crypto.h"

#include <array>
#include <memory>
#include <stdexcept>

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

namespace stonecutter::evidence {
namespace {

constexpr std::size_t kDigestSize = 32;

void require(int result) {
  if (result != 1) throw std::runtime_error("OpenSSL failed");
}

unsigned char* raw(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }
const unsigned char* raw(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

// Fetching an algorithm and setting a key cost more than a short message does, so each thread
// keeps its context, keyed as it was last.
class Hmac {
 public:
  std::string sign(std::string_view key, std::string_view bytes) {
    if (key_.empty() || !same_secret(key, key_)) {
      std::string digest = "SHA256";
      const std::array parameters{
          OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
          OSSL_PARAM_construct_end()};
      require(EVP_MAC_init(context_.get(), raw(key), key.size(), parameters.data()));
      key_ = key;
    } else {
      require(EVP_MAC_init(context_.get(), nullptr, 0, nullptr));
    }
    std::string signature(kDigestSize, '\0');
    std::size_t written = 0;
    require(EVP_MAC_update(context_.get(), raw(bytes), bytes.size()));
    require(EVP_MAC_final(context_.get(), raw(signature), &written, signature.size()));
    return signature;
  }

 private:
  std::unique_ptr<EVP_MAC, decltype(&EVP_MAC_free)> algorithm_{
      EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free};
  std::unique_ptr<EVP_MAC_CTX, decltype(&EVP_MAC_CTX_free)> context_{
      EVP_MAC_CTX_new(algorithm_.get()), EVP_MAC_CTX_free};
  std::string key_;
};

}  // namespace

std::string sha256(std::string_view bytes) {
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  std::string digest(kDigestSize, '\0');
  require(EVP_Digest(bytes.data(), bytes.size(), raw(digest), nullptr, algorithm, nullptr));
  return digest;
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  thread_local Hmac hmac;
  return hmac.sign(key, bytes);
}

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  require(RAND_bytes(raw(bytes), static_cast<int>(count)));
  return bytes;
}

bool same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace stonecutter::evidence
