#include "net/client_address.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace stonecutter::net {
namespace {

namespace ip = boost::asio::ip;

ip::address_v6 as_v6(const ip::address& address) {
  return address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4())
                         : ip::address_v6(address.to_v6().to_bytes());
}

ip::network_v6 network_in(const std::string& text) {
  const std::size_t slash = text.find('/');
  boost::system::error_code error;
  const ip::address address = ip::make_address(text.substr(0, slash), error);
  const unsigned width = address.is_v4() ? 32 : 128;
  unsigned bits = width;
  bool sound = !error;
  if (slash != std::string::npos) {
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + slash + 1, end, bits);
    sound = sound && parsed.ec == std::errc{} && parsed.ptr == end && bits <= width;
  }
  if (!sound) {
    throw std::runtime_error(
        "--trusted-proxy must be an address or a network, such as 10.0.0.0/8, not " + text);
  }
  return ip::network_v6(as_v6(address), static_cast<unsigned short>(128 - width + bits))
      .canonical();
}

}  // namespace

ClientAddresses::ClientAddresses(const std::vector<std::string>& trusted_proxies) {
  for (const std::string& text : trusted_proxies) proxies_.push_back(network_in(text));
}

std::string ClientAddresses::of(const ip::address& peer, std::string_view forwarded_for) const {
  ip::address_v6 client = as_v6(peer);
  // Each proxy adds its own peer at the end. What comes before that, the client may have written.
  while (!forwarded_for.empty() && is_proxy(client)) {
    const std::size_t start = forwarded_for.rfind(',') + 1;
    const ip::address hop = address_in(forwarded_for.substr(start));
    if (hop.is_unspecified()) break;
    client = as_v6(hop);
    forwarded_for = forwarded_for.substr(0, std::max<std::size_t>(start, 1) - 1);
  }
  if (client.is_v4_mapped()) return ip::make_address_v4(ip::v4_mapped, client).to_string();
  return ip::network_v6(client, 64).network().to_string();
}

bool ClientAddresses::is_proxy(const ip::address& peer) const {
  const ip::address_v6 address = as_v6(peer);
  return std::ranges::any_of(proxies_, [&](const ip::network_v6& network) {
    return ip::network_v6(address, network.prefix_length()).network() == network.address();
  });
}

bool is_this_host(const ip::address& peer) {
  const ip::address_v6 address = as_v6(peer);
  return address.is_v4_mapped() ? ip::make_address_v4(ip::v4_mapped, address).is_loopback()
                                : address.is_loopback();
}

ip::address address_in(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  if (text.starts_with('[')) {
    text = text.substr(1, text.find(']') - 1);
  } else if (std::ranges::count(text, ':') == 1) {
    text = text.substr(0, text.find(':'));
  }
  boost::system::error_code ignored;
  return ip::make_address(std::string(text.substr(0, text.find('%'))), ignored);
}

}  // namespace stonecutter::net
