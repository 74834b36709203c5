#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>

namespace stonecutter::net {

// Works out who is calling, for rates to be counted by. Any thread may call it.
class ClientAddresses {
 public:
  // Each is an address or a network, such as 10.0.0.0/8. Throws if one is neither.
  explicit ClientAddresses(const std::vector<std::string>& trusted_proxies);

  // `forwarded_for` is every X-Forwarded-For header, joined by commas. It is believed only as far
  // as trusted proxies wrote it. One IPv6 customer has a whole /64, so that counts as one address.
  [[nodiscard]] std::string of(const boost::asio::ip::address& peer,
                               std::string_view forwarded_for) const;

  [[nodiscard]] bool is_proxy(const boost::asio::ip::address& peer) const;

 private:
  std::vector<boost::asio::ip::network_v6> proxies_;  // IPv4 is mapped into IPv6.
};

bool is_this_host(const boost::asio::ip::address& peer);

// With or without a port: 192.0.2.1, 192.0.2.1:80, 2001:db8::1 or [2001:db8::1]:80. Anything else
// gives the unspecified address.
boost::asio::ip::address address_in(std::string_view text);

}  // namespace stonecutter::net
