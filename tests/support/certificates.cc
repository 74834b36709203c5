#include "support/certificates.h"

#include <memory>
#include <stdexcept>

#include <openssl/pem.h>
#include <openssl/x509v3.h>

namespace stonecutter::test {
namespace {

using PrivateKey = std::shared_ptr<EVP_PKEY>;

struct Identity {
  PrivateKey key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
  std::shared_ptr<X509> certificate{X509_new(), X509_free};
};

// `issuer` may be `subject` itself.
void certify(const Identity& subject, const Identity& issuer, const std::string& name,
             std::chrono::seconds lifetime, int extension_id, const std::string& extension_text) {
  X509* made = subject.certificate.get();
  X509_set_version(made, X509_VERSION_3);
  ASN1_INTEGER_set(X509_get_serialNumber(made), &subject == &issuer ? 1 : 2);
  X509_gmtime_adj(X509_getm_notBefore(made), std::min(lifetime.count(), 0L) - 3'600);
  X509_gmtime_adj(X509_getm_notAfter(made), lifetime.count());
  X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_UTF8,
                             reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
  X509_set_issuer_name(made, X509_get_subject_name(issuer.certificate.get()));
  X509_set_pubkey(made, subject.key.get());
  const std::shared_ptr<X509_EXTENSION> extension(
      X509V3_EXT_conf_nid(nullptr, nullptr, extension_id, extension_text.c_str()),
      X509_EXTENSION_free);
  if (!extension || X509_add_ext(made, extension.get(), -1) != 1 ||
      X509_sign(made, issuer.key.get(), EVP_sha256()) <= 0)
    throw std::runtime_error("cannot make a certificate for " + extension_text);
}

std::string written_by(const auto& write) {
  const std::shared_ptr<BIO> out(BIO_new(BIO_s_mem()), BIO_free_all);
  write(out.get());
  char* text = nullptr;
  const auto size = BIO_get_mem_data(out.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

std::string pem_of(const PrivateKey& key) {
  return written_by([&](BIO* out) {
    PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

std::string pem_of(const std::shared_ptr<X509>& certificate) {
  return written_by([&](BIO* out) { PEM_write_bio_X509(out, certificate.get()); });
}

}  // namespace

CertificateFiles make_certificates(const TempFolder& folder, const std::string& name,
                                   const std::string& hosts, std::chrono::hours lifetime) {
  const Identity authority;
  const Identity server;
  certify(authority, authority, name + " authority", std::chrono::hours(48), NID_basic_constraints,
          "critical,CA:TRUE");
  certify(server, authority, name, lifetime, NID_subject_alt_name, hosts);
  return {folder.write(name + "-authority.pem", pem_of(authority.certificate)),
          folder.write(name + ".pem", pem_of(server.certificate)),
          folder.write(name + ".key", pem_of(server.key))};
}

std::string make_rsa_key(unsigned bits) {
  return pem_of(
      PrivateKey(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", std::size_t{bits}), EVP_PKEY_free));
}

}  // namespace stonecutter::test
