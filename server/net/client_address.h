#pragma once

#include <string>

#include <boost/asio/ip/address.hpp>

namespace stonecutter::net {

// What a client's rates are counted by. One IPv6 customer has a whole /64, so that counts as one.
inline std::string client_address(const boost::asio::ip::address& address) {
  namespace ip = boost::asio::ip;
  if (address.is_v4()) return address.to_string();
  if (address.to_v6().is_v4_mapped())
    return ip::make_address_v4(ip::v4_mapped, address.to_v6()).to_string();
  auto bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return ip::address_v6(bytes).to_string();
}

}  // namespace stonecutter::net
