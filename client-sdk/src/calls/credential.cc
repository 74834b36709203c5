#include "credential.h"

#include <array>
#include <iterator>
#include <string_view>

#include <boost/algorithm/hex.hpp>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wrappers.pb.h>
#include <openssl/sha.h>

#include "../outbox/known_players.h"

namespace stonecutter::sdk {
namespace {

// Empty unless it is a JWT that has one.
std::string subject_of(const std::string& token) {
  const std::size_t first = token.find('.');
  const std::size_t second = token.find('.', first + 1);
  if (second == std::string::npos) return {};
  using google::protobuf::util::JsonStringToMessage;
  // Protobuf's JSON has bytes as base64, of either alphabet.
  google::protobuf::BytesValue payload;
  google::protobuf::Struct claims;
  if (!JsonStringToMessage('"' + token.substr(first + 1, second - first - 1) + '"', &payload)
           .ok() ||
      !JsonStringToMessage(payload.value(), &claims).ok())
    return {};
  const auto subject = claims.fields().find("sub");
  return subject == claims.fields().end() ? "" : subject->second.string_value();
}

std::string hashed(std::string_view kind, const std::string& value) {
  if (value.empty()) return {};
  // The lead differs from that of the hash by which the server finds a device.
  const std::string text = "stonecutter.outbox." + std::string(kind) + ":" + value;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  std::string fingerprint(1, kFingerprintMark);
  boost::algorithm::hex_lower(digest.begin(), digest.begin() + 16, std::back_inserter(fingerprint));
  return fingerprint;
}

}  // namespace

std::string fingerprint_of(const v1::SignInRequest& request) {
  return request.identity_token().empty() ? hashed("secret", request.device_secret())
                                          : fingerprint_of_identity(request.identity_token());
}

std::string fingerprint_of_identity(const std::string& identity_token) {
  return hashed("identity", subject_of(identity_token));
}

}  // namespace stonecutter::sdk
