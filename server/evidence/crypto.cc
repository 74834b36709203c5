#include "evidence/crypto.h"

#include <array>
#include <memory>

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include "evidence/openssl.h"

namespace stonecutter::evidence {
namespace {

constexpr std::size_t kDigestSize = 32;

// Setting a key costs more than a short message does, so the context stays keyed as it was last.
class Hmac {
 public:
  Hmac() {
    std::string digest = "SHA256";
    const std::array parameters{
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
        OSSL_PARAM_construct_end()};
    require(context_ ? EVP_MAC_CTX_set_params(context_.get(), parameters.data()) : 0);
  }

  std::string sign(std::string_view key, std::string_view bytes) {
    if (key_.empty() || !same_secret(key, key_)) {
      require(EVP_MAC_init(context_.get(), raw(key), key.size(), nullptr));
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
  static EVP_MAC* algorithm() {
    static EVP_MAC* const fetched = EVP_MAC_fetch(nullptr, "HMAC", nullptr);
    return fetched;
  }

  Owned<EVP_MAC_CTX> context_{EVP_MAC_CTX_new(algorithm()), EVP_MAC_CTX_free};
  std::string key_;
};

}  // namespace

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  require(EVP_DigestInit_ex(context_.get(), algorithm, nullptr));
}

void Sha256::add(std::string_view bytes) {
  require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
}

std::string Sha256::finish() {
  std::string digest(kDigestSize, '\0');
  require(EVP_DigestFinal_ex(context_.get(), raw(digest), nullptr));
  require(EVP_DigestInit_ex2(context_.get(), nullptr, nullptr));
  return digest;
}

// Making a context costs more than a short message does, so each thread keeps one, here and below.
std::string sha256(std::string_view bytes) {
  thread_local Sha256 hash;
  hash.add(bytes);
  return hash.finish();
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
