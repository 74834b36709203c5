#pragma once

#include <chrono>
#include <string>

#include "support/temp_folder.h"

namespace stonecutter::test {

// The paths of PEM files.
struct CertificateFiles {
  std::string authority;    // For a client to trust.
  std::string certificate;  // For --tls-cert.
  std::string key;          // For --tls-key.
};

// Makes a new authority, and a server's certificate that it signs, as files that begin with `name`.
// A negative lifetime gives one that has expired.
CertificateFiles make_certificates(const TempFolder& folder, const std::string& name = "server",
                                   const std::string& hosts = "DNS:localhost,IP:127.0.0.1",
                                   std::chrono::hours lifetime = std::chrono::hours(24));

// A new RSA private key, as PEM.
std::string make_rsa_key(unsigned bits);

}  // namespace stonecutter::test
