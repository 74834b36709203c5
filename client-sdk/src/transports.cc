#include "transports.h"

#include <charconv>
#include <cstdint>
#include <optional>

#include <google/protobuf/util/time_util.h>

namespace stonecutter {
namespace {

std::optional<sdk::Address> address_in(std::string_view text) {
  if (text.ends_with('/')) text.remove_suffix(1);
  const std::size_t colon = text.rfind(':');
  if (colon == 0 || colon == std::string_view::npos ||
      text.find_first_of("/@ ") != std::string_view::npos)
    return std::nullopt;
  std::uint16_t port = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + colon + 1, end, port).ptr != end || port == 0)
    return std::nullopt;
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return sdk::Address{std::string(host), std::to_string(port), std::string(text)};
}

}  // namespace

Result<std::unique_ptr<Transport>> open_transport(std::string_view url) {
  const std::string_view scheme = url.substr(0, std::string_view("grpc://").size());
  const auto address = address_in(url.substr(scheme.size()));
  if (address && scheme == "grpc://") return sdk::open_grpc(*address);
  if (address && scheme == "http://") return sdk::open_http(*address);
  return tl::unexpected(Error{v1::CODE_INVALID_ARGUMENT,
                              "the server's URL must be grpc://host:port or http://host:port"});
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
