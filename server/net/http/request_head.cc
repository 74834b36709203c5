#include "net/http/request_head.h"

#include <algorithm>

#include <boost/beast/core/string.hpp>

namespace stonecutter::net {

std::pair<std::string_view, std::string_view> split_target(std::string_view target) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (target.starts_with('/') || !boost::beast::iequals(target.substr(0, scheme.size()), scheme))
      continue;
    target.remove_prefix(std::min(target.find_first_of("/?", scheme.size()), target.size()));
  }
  const std::size_t mark = std::min(target.find('?'), target.size());
  return {mark > 0 ? target.substr(0, mark) : "/",
          target.substr(std::min(mark + 1, target.size()))};
}

}  // namespace stonecutter::net
