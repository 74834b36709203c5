#include "evidence/jwt.h"

#include <algorithm>

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>

#include "evidence/claims.h"
#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "evidence/openssl.h"

namespace stonecutter::evidence {
namespace {

using Key = std::shared_ptr<EVP_PKEY>;

constexpr int kCoordinateSize = 32;
constexpr int kWeakestRsaBits = 2'048;

Owned<BIGNUM> number_of(std::string_view bytes) {
  return {BN_bin2bn(raw(bytes), static_cast<int>(bytes.size()), nullptr), BN_free};
}

template <typename T>
std::string der_of(const T* value, int (*encode)(const T*, unsigned char**)) {
  std::string bytes(static_cast<std::size_t>(std::max(0, encode(value, nullptr))), '\0');
  unsigned char* out = raw(bytes);
  encode(value, &out);
  return bytes;
}

std::string parameter_of(const Key& key, const char* name) {
  BIGNUM* found = nullptr;
  require(EVP_PKEY_get_bn_param(key.get(), name, &found));
  const Owned<BIGNUM> number(found, BN_free);
  std::string bytes(static_cast<std::size_t>(BN_num_bytes(found)), '\0');
  BN_bn2bin(found, raw(bytes));
  return to_base64url(bytes);
}

// A JWT writes an ECDSA signature as its two numbers side by side, and OpenSSL takes DER.
std::string der_signature(std::string_view joined) {
  if (joined.size() != 2 * std::size_t{kCoordinateSize}) return {};
  const Owned<ECDSA_SIG> parts(ECDSA_SIG_new(), ECDSA_SIG_free);
  require(ECDSA_SIG_set0(parts.get(), number_of(joined.substr(0, kCoordinateSize)).release(),
                         number_of(joined.substr(kCoordinateSize)).release()));
  return der_of(parts.get(), i2d_ECDSA_SIG);
}

// Null unless the JWK is a sound P-256 or RSA key.
Key public_key_in(const Json& jwk) {
  const auto member = [&](const char* name) {
    return from_base64url(text_in(jwk, name)).value_or("");
  };
  const std::string type = text_in(jwk, "kty");
  const std::string point = "\x04" + member("x") + member("y");
  const auto modulus = number_of(member("n"));
  const auto exponent = number_of(member("e"));
  const Owned<OSSL_PARAM_BLD> builder(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  if (type == "EC" && text_in(jwk, "crv") == "P-256") {
    OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0);
    OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(),
                                     point.size());
  } else if (type == "RSA" && BN_num_bits(modulus.get()) >= kWeakestRsaBits &&
             BN_num_bits(exponent.get()) > 1) {
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, modulus.get());
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, exponent.get());
  } else {
    return nullptr;
  }
  const Owned<OSSL_PARAM> parameters(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
  const Owned<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new_from_name(nullptr, type.c_str(), nullptr),
                                    EVP_PKEY_CTX_free);
  require(EVP_PKEY_fromdata_init(context.get()));
  EVP_PKEY* key = nullptr;
  EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.get());
  return {key, EVP_PKEY_free};
}

bool has_signed(const Key& key, std::string_view text, std::string_view signature) {
  const Owned<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  require(EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get()));
  const int result =
      EVP_DigestVerify(context.get(), raw(signature), signature.size(), raw(text), text.size());
  ERR_clear_error();
  return result == 1;
}

Json header_of(std::string_view token) {
  return object_in(from_base64url(token.substr(0, token.find('.'))).value_or(""));
}

}  // namespace

std::string SigningKey::generate() {
  const Key key(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", std::size_t{kWeakestRsaBits}),
                EVP_PKEY_free);
  require(key ? 1 : 0);
  return der_of(key.get(), i2d_PrivateKey);
}

SigningKey::SigningKey(const std::string& stored) {
  const unsigned char* in = raw(std::string_view(stored));
  key_.reset(d2i_PrivateKey(EVP_PKEY_RSA, nullptr, &in, std::ssize(stored)), EVP_PKEY_free);
  if (!key_) throw std::runtime_error("a stored signing key is damaged");
  // Members are written in alphabetical order, as a thumbprint needs.
  Json jwk{{"kty", "RSA"},
           {"n", parameter_of(key_, OSSL_PKEY_PARAM_RSA_N)},
           {"e", parameter_of(key_, OSSL_PKEY_PARAM_RSA_E)}};
  id_ = to_base64url(sha256(jwk.dump()));
  jwk.update({{"kid", id_}, {"alg", "RS256"}, {"use", "sig"}});
  public_jwk_ = jwk.dump();
}

std::string SigningKey::sign(std::string_view type, const std::string& claims) const {
  const std::string text =
      to_base64url(Json{{"alg", "RS256"}, {"kid", id_}, {"typ", type}}.dump()) + "." +
      to_base64url(claims);
  const Owned<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::string signature(static_cast<std::size_t>(EVP_PKEY_get_size(key_.get())), '\0');
  std::size_t size = signature.size();
  require(EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key_.get()));
  require(EVP_DigestSign(context.get(), raw(signature), &size, raw(std::string_view(text)),
                         text.size()));
  return text + "." + to_base64url(signature);
}

tl::expected<KeySet, std::string> KeySet::parse(std::string_view jwks) {
  KeySet set;
  for (const Json& jwk : object_in(jwks).value("keys", Json::array())) {
    const Key key = public_key_in(jwk);
    const std::string algorithm = text_in(jwk, "kty") == "EC" ? "ES256" : "RS256";
    const bool meant =
        text_in(jwk, "use") != "enc" && (!jwk.contains("alg") || text_in(jwk, "alg") == algorithm);
    if (key && meant) set.keys_.push_back({text_in(jwk, "kid"), algorithm, key});
  }
  if (set.keys_.empty())
    return tl::unexpected<std::string>(
        "it is not a JWKS with a P-256 key, or an RSA key of 2048 bits or more");
  return set;
}

tl::expected<std::string, std::string> KeySet::verify(std::string_view token,
                                                      std::string_view type) const {
  using Failure = tl::unexpected<std::string>;
  if (std::ranges::count(token, '.') != 2) return Failure("it is not a JWT");
  const std::string_view text = token.substr(0, token.rfind('.'));
  const Json header = header_of(token);
  const auto claims = from_base64url(text.substr(text.find('.') + 1));
  const auto signature = from_base64url(token.substr(text.size() + 1));
  if (header.empty() || !claims || !signature || header.contains("crit"))
    return Failure("it is not a JWT");
  if (!type.empty() && text_in(header, "typ") != type)
    return Failure("it is a token of another kind");
  // The key decides the algorithm. The header can only choose among the keys.
  for (const auto& [id, algorithm, key] : keys_) {
    if (algorithm != text_in(header, "alg") ||
        (!id.empty() && header.contains("kid") && id != text_in(header, "kid")))
      continue;
    if (has_signed(key, text, algorithm == "ES256" ? der_signature(*signature) : *signature))
      return *claims;
  }
  return Failure("none of the keys signed it");
}

bool KeySet::has_key_named_in(std::string_view token) const {
  const std::string id = text_in(header_of(token), "kid");
  return !id.empty() && std::ranges::count(keys_, id, &Member::id) > 0;
}

}  // namespace stonecutter::evidence
