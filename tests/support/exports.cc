#include "support/exports.h"

#include <sstream>

#include "games/built_in.h"
#include "levels/parallel.h"
#include "support/raw_http.h"

namespace stonecutter::test {

std::string keys_at(const std::string& http_url) {
  return body_of(RawHttp(http_url).send("GET /.well-known/jwks.json HTTP/1.1\r\n\r\n").reply());
}

evidence::ExportReport verify_export(const std::string& file, const std::string& jwks,
                                     const std::string& receipt,
                                     const std::vector<const evidence::ExportReader*>& more_games) {
  auto readers = games::built_in([](auto room) { return &room.export_reader(); });
  readers.insert(readers.end(), more_games.begin(), more_games.end());
  const auto keys = evidence::KeySet::parse(jwks).value();
  std::istringstream stream(file);
  return evidence::check_export(
      stream, {readers, &keys,
               receipt.empty() ? std::nullopt
                               : std::optional(evidence::read_receipt(receipt, keys).value()),
               [](std::size_t count, const auto& work) { levels::parallel_for(count, 2, work); },
               [](std::size_t) {}});
}

}  // namespace stonecutter::test
