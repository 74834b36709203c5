#pragma once

#include <string>

#include <boost/beast/http/message.hpp>

#include "net/http/message.h"

// From Beast's form of a request to the router's. Only the connection includes it.
namespace stonecutter::net {

// The result points into `request`, and has neither an id nor a client.
RequestHead head_in(const boost::beast::http::request_header<>& request);

// Every X-Forwarded-For, each after a comma.
std::string forwarded_for(const boost::beast::http::request_header<>& request);

}  // namespace stonecutter::net
