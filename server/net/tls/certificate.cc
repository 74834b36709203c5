#include "net/tls/certificate.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "evidence/openssl.h"
#include "telemetry/log.h"
#include "telemetry/metrics.h"

namespace stonecutter::net {
namespace {

using evidence::Owned;

constexpr std::size_t kLargestPemFile = 64 << 10;

std::string read_pem_file(const std::string& flag, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(kLargestPemFile + 1, '\0');
  file.read(text.data(), std::ssize(text));
  if (!file.is_open() || file.bad())
    throw std::system_error(errno, std::generic_category(), "cannot read " + flag + " " + path);
  if (!file.eof()) throw std::runtime_error(flag + " " + path + " is larger than 64 KiB");
  return text.substr(0, static_cast<std::size_t>(file.gcount()));
}

Owned<BIO> reader_of(const std::string& text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free_all};
}

// OpenSSL would otherwise ask at the terminal.
int no_password(char*, int, int, void*) { return -1; }

void insist(bool holds, const std::string& complaint) {
  const char* cause = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  if (!holds)
    throw std::runtime_error(cause != nullptr ? complaint + " (" + cause + ")" : complaint);
}

void use_chain(SSL_CTX* context, const std::string& chain) {
  const auto reader = reader_of(chain);
  const auto next = [&] {
    return Owned<X509>(PEM_read_bio_X509(reader.get(), nullptr, no_password, nullptr), X509_free);
  };
  const auto own = next();
  insist(own && SSL_CTX_use_certificate(context, own.get()) == 1,
         "--tls-cert does not begin with a usable PEM certificate");
  while (const auto issuer = next())
    insist(SSL_CTX_add1_chain_cert(context, issuer.get()) == 1, "--tls-cert has an unusable chain");
  insist(ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE,
         "--tls-cert has a damaged chain");
}

Certificate::Pair pair_of(std::string chain, std::string key) {
  const std::shared_ptr<SSL_CTX> shared(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX* context = shared.get();
  insist(context != nullptr && SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) == 1 &&
             SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20") == 1,
         "OpenSSL offers no TLS 1.2");
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
  // An idle connection then holds no buffers, and sessions resume by tickets alone.
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);

  use_chain(context, chain);
  const X509* own = SSL_CTX_get0_certificate(context);
  const Owned<EVP_PKEY> secret(
      PEM_read_bio_PrivateKey(reader_of(key).get(), nullptr, no_password, nullptr), EVP_PKEY_free);
  insist(secret != nullptr, "--tls-key holds no PEM private key without a password");
  insist(X509_check_private_key(own, secret.get()) == 1 &&
             SSL_CTX_use_PrivateKey(context, secret.get()) == 1,
         "--tls-key is not the key of --tls-cert");
  std::tm end{};
  insist(ASN1_TIME_to_tm(X509_get0_notAfter(own), &end) == 1, "--tls-cert has no date of expiry");
  return {std::move(chain), std::move(key), shared,
          std::chrono::sys_seconds(std::chrono::seconds(timegm(&end)))};
}

bool has_expired(const Certificate::Pair& pair) {
  // In seconds, since a certificate may last beyond the years that nanoseconds can count.
  return pair.expires < std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace

Certificate::Certificate(std::string chain_file, std::string key_file)
    : chain_file_(std::move(chain_file)), key_file_(std::move(key_file)) {
  std::string chain = read_pem_file("--tls-cert", chain_file_);
  use(pair_of(std::move(chain), read_pem_file("--tls-key", key_file_)));
  last_read_ = current_->chain + current_->key;
  if (has_expired(*current_)) telemetry::log_warning("the certificate of --tls-cert has expired");
}

std::shared_ptr<const Certificate::Pair> Certificate::current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

void Certificate::reload() {
  std::string read;
  try {
    std::string chain = read_pem_file("--tls-cert", chain_file_);
    std::string key = read_pem_file("--tls-key", key_file_);
    read = chain + key;
    if (read == last_read_ && settled_) return;
    Pair pair = pair_of(std::move(chain), std::move(key));
    insist(!has_expired(pair), "--tls-cert has expired");
    use(std::move(pair));
    telemetry::log_info("took up a new certificate");
    settled_ = true;
  } catch (const std::runtime_error& error) {
    // Two files are seldom replaced at one instant, so a fault counts only when it is seen twice.
    if (read == last_read_ && !settled_) {
      telemetry::log_error(std::string("kept the old certificate: ") + error.what());
      telemetry::count_certificate_failure();
    }
    settled_ = read == last_read_;
  }
  last_read_ = std::move(read);
}

void Certificate::use(Pair pair) {
  telemetry::set_certificate_expiry(pair.expires);
  const std::scoped_lock lock(mutex_);
  current_ = std::make_shared<const Pair>(std::move(pair));
}

}  // namespace stonecutter::net
