#include "transports.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <system_error>

#include <google/protobuf/util/time_util.h>
#include <openssl/err.h>
#include <openssl/pem.h>

namespace stonecutter {
namespace {

struct Scheme {
  std::string_view prefix;
  std::uint16_t port;
  bool tls;
  bool takes_prefix;
  Result<std::unique_ptr<Transport>> (*open)(const sdk::Address&);
};

constexpr std::array<Scheme, 4> kSchemes{{{"http://", 80, false, true, sdk::open_http},
                                          {"https://", 443, true, true, sdk::open_http},
                                          {"grpc://", 50051, false, false, sdk::open_grpc},
                                          {"grpcs://", 443, true, false, sdk::open_grpc}}};

tl::unexpected<Error> invalid(std::string message) {
  return tl::unexpected(Error{v1::CODE_INVALID_ARGUMENT, std::move(message)});
}

std::optional<sdk::Address> address_in(std::string_view text, std::uint16_t port) {
  while (text.ends_with('/')) text.remove_suffix(1);
  const std::string_view prefix = text.substr(std::min(text.find('/'), text.size()));
  text.remove_suffix(prefix.size());
  std::string_view host = text;
  if (const std::size_t colon = text.rfind(':'); colon != text.npos && !text.ends_with(']')) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, port);
    if (stop != end || error != std::errc() || port == 0) return std::nullopt;
    host = text.substr(0, colon);
  }
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  const std::string_view allowed =
      bracketed ? "0123456789abcdefABCDEF:."
                : "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_";
  if (host.empty() || host.find_first_not_of(allowed) != host.npos) return std::nullopt;
  return sdk::Address{std::string(host), std::to_string(port), std::string(text),
                      std::string(prefix)};
}

// What RFC 3986 allows in a path. A method's name could not follow a query or a fragment.
bool is_path(std::string_view text) {
  return text.find_first_not_of(
             "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ/-._~%!$&'()*+,;=:@") ==
         text.npos;
}

bool holds_a_certificate(const std::string& pem) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> text(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  const std::unique_ptr<X509, decltype(&X509_free)> first(
      PEM_read_bio_X509(text.get(), nullptr, nullptr, nullptr), X509_free);
  ERR_clear_error();
  return first != nullptr;
}

Result<std::string> roots_of(const Trust& trust) {
  if (!trust.ca_pem.empty() && !holds_a_certificate(trust.ca_pem))
    return invalid("ca_pem holds no PEM certificate");
  if (trust.ca_file.empty()) return trust.ca_pem;
  constexpr std::streamsize kLargestFile = 4 << 20;
  const std::string name = "the CA file " + trust.ca_file;
  std::ifstream file(trust.ca_file, std::ios::binary);
  if (!file) return invalid(name + " cannot be read: " + std::generic_category().message(errno));
  std::string pem(kLargestFile + 1, '\0');
  if (file.read(pem.data(), kLargestFile + 1)) return invalid(name + " is over 4 MiB");
  pem.resize(static_cast<std::size_t>(file.gcount()));
  if (!holds_a_certificate(pem)) return invalid(name + " holds no PEM certificate");
  return pem + '\n' + trust.ca_pem;
}

}  // namespace

Result<std::unique_ptr<Transport>> open_transport(std::string_view url, const Trust& trust) {
  const auto scheme = std::ranges::find_if(
      kSchemes, [&](const Scheme& known) { return url.starts_with(known.prefix); });
  auto address = scheme == kSchemes.end()
                     ? std::nullopt
                     : address_in(url.substr(scheme->prefix.size()), scheme->port);
  if (!address)
    return invalid(
        "the server's URL must be http[s]://host[:port][/path] or grpc[s]://host[:port]");
  if (!address->prefix.empty() && !scheme->takes_prefix)
    return invalid("gRPC cannot be served under a path; leave it out, or use https:// or http://");
  if (!is_path(address->prefix)) {
    return invalid(
        "the server's URL may have no query or fragment, and its path must be percent-encoded");
  }
  if (scheme->tls) {
    auto roots = roots_of(trust);
    if (!roots) return tl::unexpected(roots.error());
    address->roots = std::move(*roots);
  } else if (!trust.ca_file.empty() || !trust.ca_pem.empty()) {
    // Whoever names an authority does not mean to send secrets in the clear.
    return invalid("a CA is given, so the server's URL must begin https:// or grpcs://");
  }
  return scheme->open(*address);
}

#ifdef STONECUTTER_NO_GRPC
Result<std::unique_ptr<Transport>> sdk::open_grpc(const Address&) {
  return tl::unexpected(
      Error{v1::CODE_UNIMPLEMENTED, "this SDK was built without gRPC; use https:// or http://"});
}
#endif

// Every method may be repeated, so any failure of a proxy counts, Cloudflare's 520 to 530 among
// them, but for the two which say that it will never take such a request.
bool sdk::is_transient_status(unsigned status) {
  if (status / 100 == 5) return status != 501 && status != 505;
  return status == 408 || status == 425 || status == 429;
}

Error sdk::untrusted(const std::string& authority, const std::string& why) {
  return {v1::CODE_FAILED_PRECONDITION,
          "the certificate of " + authority + " is not trusted: " + why};
}

void sdk::add_detail(Error& error, std::string_view type, const std::string& bytes) {
  v1::ErrorDetail detail;
  if (!type.ends_with(detail.GetTypeName()) || !detail.ParseFromString(bytes)) return;
  error.reason = detail.reason();
  error.field = detail.field();
  error.retry_delay = std::chrono::milliseconds(
      google::protobuf::util::TimeUtil::DurationToMilliseconds(detail.retry_delay()));
}

}  // namespace stonecutter
