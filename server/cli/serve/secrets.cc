#include "cli/serve/secrets.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <openssl/err.h>
#include <openssl/pem.h>

#include "cli/support/files.h"
#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "evidence/openssl.h"
#include "store/postgres/postgres_store.h"
#include "store/sqlite/backup.h"
#include "telemetry/log.h"

namespace stonecutter::cli {
namespace {

// Any player can test guesses at the key against their own token, offline.
constexpr std::size_t kShortestTokenKey = 32;
constexpr int kWeakestSigningBits = 2'048;

// In the form that the store keeps.
std::string signing_key_in(const std::string& path) {
  using evidence::Owned;
  const std::string pem = read_text_file(path);
  const Owned<BIO> reader(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all);
  std::string no_password;
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(reader.get(), nullptr, nullptr, no_password.data()), EVP_PKEY_free);
  ERR_clear_error();
  if (!key || EVP_PKEY_is_a(key.get(), "RSA") != 1 ||
      EVP_PKEY_get_bits(key.get()) < kWeakestSigningBits) {
    throw std::runtime_error(path +
                             " must hold a PEM RSA private key of 2048 bits or more, without a "
                             "password: openssl genrsa 2048");
  }
  std::string der(static_cast<std::size_t>(i2d_PrivateKey(key.get(), nullptr)), '\0');
  unsigned char* out = evidence::raw(der);
  i2d_PrivateKey(key.get(), &out);
  return der;
}

void write_token_file(const std::string& path, const std::string& token) {
  store::DraftFile draft(path);
  if (!(std::ofstream(draft.path()) << token << '\n' << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  draft.publish();
}

}  // namespace

std::string admin_token(const ServerOptions& options) {
  if (!options.admin_token_file.empty()) return read_token_file(options.admin_token_file);
  const auto path = std::filesystem::path(options.data_dir) / "admin.token";
  const std::string fresh = evidence::to_hex(evidence::random_bytes(32));
  if (options.database.empty()) {
    if (!std::filesystem::exists(path)) write_token_file(path, fresh);
    return read_token_file(path);
  }
  std::string shared = store::shared_admin_token(options.database, fresh);
  // A replica needs no disk, so the copy for its operator is a courtesy.
  try {
    std::filesystem::create_directories(options.data_dir);
    write_token_file(path, shared);
  } catch (const std::exception& error) {
    telemetry::log_warning(std::string("the admin token is only in the database: ") + error.what());
  }
  return shared;
}

service::Options with_keys(const ServerOptions& options) {
  service::Options service = options.service;
  for (const std::string& path : options.token_key_files)
    service.token_keys.push_back(read_token_file(path, kShortestTokenKey));
  for (const std::string& path : options.signing_key_files)
    service.signing_keys.push_back(signing_key_in(path));
  return service;
}

}  // namespace stonecutter::cli
