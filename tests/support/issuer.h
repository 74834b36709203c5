#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/certificates.h"
#include "support/process.h"

// An identity provider of the test's own. Its keys are known by their numbers.
namespace stonecutter::test {

std::string jwks_of(const std::vector<int>& keys);
// From the issuer "studio" for the audience "game", and good for decades, unless `claims` says
// otherwise.
std::string identity_token(const std::string& subject, const std::string& claims = "{}",
                           int key = 0);

// Serves its keys over TLS on loopback, from a process of Node's.
class KeyServer {
 public:
  using Headers = nlohmann::json;

  explicit KeyServer(const std::string& hosts = "IP:127.0.0.1");

  // To every request from now on. With status 0 it never answers.
  void answer(const std::string& body, const Headers& headers = Headers::object(),
              int status = 200) const;
  [[nodiscard]] int requests() const;
  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] const std::string& authority() const { return files_.authority; }

 private:
  TempFolder folder_;
  CertificateFiles files_;
  std::optional<Process> process_;
  std::string url_;
};

}  // namespace stonecutter::test
