#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

struct evp_pkey_st;

// JSON Web Tokens (RFC 7515 to 7519) on OpenSSL, with claims as JSON text. cpp-jwt would parse a
// PEM key for each signature, read the system's clock, and still leave JWKS to be written. Any
// thread may use a key.
namespace stonecutter::evidence {

// A private key for RS256. Unlike ES256 it signs the same claims the same way every time, so a
// run that has not changed keeps its receipt.
class SigningKey {
 public:
  // A new one, as the bytes to store.
  static std::string generate();
  explicit SigningKey(const std::string& stored);

  // Its thumbprint, by RFC 7638.
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const std::string& public_jwk() const { return public_jwk_; }

  // `type` goes into the header, so that one kind of token cannot pass for another.
  [[nodiscard]] std::string sign(std::string_view type, const std::string& claims) const;

 private:
  std::shared_ptr<evp_pkey_st> key_;
  std::string id_;
  std::string public_jwk_;
};

// Public keys for ES256 and RS256.
class KeySet {
 public:
  // Keys of other kinds are passed over, but one must be left.
  static tl::expected<KeySet, std::string> parse(std::string_view jwks);

  // The claims, if one of the keys signed the token and its header has this `type`. An empty type
  // stands for any. What the claims say is left to the caller.
  [[nodiscard]] tl::expected<std::string, std::string> verify(std::string_view token,
                                                              std::string_view type) const;

  // Whether the token's header has the id of one of the keys.
  [[nodiscard]] bool has_key_named_in(std::string_view token) const;

 private:
  struct Member {
    std::string id;
    std::string algorithm;
    std::shared_ptr<evp_pkey_st> key;
  };

  std::vector<Member> keys_;
};

}  // namespace stonecutter::evidence
