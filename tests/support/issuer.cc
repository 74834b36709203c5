#include "support/issuer.h"

#include <map>
#include <mutex>

#include "evidence/jwt.h"
#include "support/programs.h"

namespace stonecutter::test {
namespace {

const evidence::SigningKey& issuers_key(int number) {
  static std::mutex mutex;
  static std::map<int, evidence::SigningKey> keys;
  const std::scoped_lock lock(mutex);
  if (!keys.contains(number)) keys.emplace(number, evidence::SigningKey::generate());
  return keys.at(number);
}

constexpr const char* kKeyServerScript = R"(
    const fs = require('fs'), [cert, key, reply, log] = process.argv.slice(1);
    const tls = {cert: fs.readFileSync(cert), key: fs.readFileSync(key)};
    const server = require('https').createServer(tls, (request, response) => {
      const {status, headers, body} = JSON.parse(fs.readFileSync(reply));
      fs.appendFileSync(log, '.');
      if (status) response.writeHead(status, headers).end(body);
    }).listen(0, '127.0.0.1', () => console.log(server.address().port));)";

}  // namespace

std::string jwks_of(const std::vector<int>& keys) {
  nlohmann::json set{{"keys", nlohmann::json::array()}};
  for (const int key : keys)
    set["keys"].push_back(nlohmann::json::parse(issuers_key(key).public_jwk()));
  return set.dump();
}

std::string identity_token(const std::string& subject, const std::string& claims, int key) {
  nlohmann::json all{{"iss", "studio"}, {"aud", "game"}, {"sub", subject}, {"exp", 4'000'000'000}};
  all.merge_patch(nlohmann::json::parse(claims));
  return issuers_key(key).sign("JWT", all.dump());
}

KeyServer::KeyServer(const std::string& hosts)
    : files_(make_certificates(folder_, "issuer", hosts)) {
  answer(jwks_of({0}));
  process_.emplace(Words{"node", "-e", kKeyServerScript, files_.certificate, files_.key,
                         folder_ / "reply", folder_ / "log"},
                   "", Words{path_variable()});
  url_ = "https://127.0.0.1:" + lines_of(process_->read_line()).at(0) + "/keys";
}

void KeyServer::answer(const std::string& body, const Headers& headers, int status) const {
  const nlohmann::json reply{{"status", status}, {"headers", headers}, {"body", body}};
  std::filesystem::rename(folder_.write("draft", reply.dump()), folder_ / "reply");
}

int KeyServer::requests() const { return static_cast<int>(contents_of(folder_ / "log").size()); }

}  // namespace stonecutter::test
