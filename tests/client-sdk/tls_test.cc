#include "support/certificates.h"
#include "support/exports.h"
#include "support/process.h"
#include "support/test_server.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class SdkTls : public OverBothProtocols {
 protected:
  // Gives the URL, with `host` for the host.
  std::string serve(const CertificateFiles& files, const std::string& host = "127.0.0.1") {
    std::string url = server
                          .emplace([&](cli::ServerOptions& options) {
                            options.tls_cert = files.certificate;
                            options.tls_key = files.key;
                          })
                          .url(GetParam());
    return url.replace(url.find("127.0.0.1"), 9, host);
  }

  // A certificate that will not do must be reported at once, not retried.
  static std::string why_refused(const std::string& url, const Trust& trust) {
    Options options{.deadline = 1min, .attempt_timeout = 1min, .max_attempts = 2, .trust = trust};
    options.pause = [](auto) { ADD_FAILURE() << "it was retried"; };
    const auto session = ok(Client::connect(url, options)).sign_in(new_device_secret());
    EXPECT_EQ(refusal(session), "CODE_FAILED_PRECONDITION ");
    return session ? "" : session.error().message;
  }

  TempFolder folder;
  CertificateFiles own = make_certificates(folder);
  std::optional<TestServer> server;
};
RUN_OVER_BOTH_PROTOCOLS(SdkTls);

TEST_P(SdkTls, CallsAndStreamsWithTheRightAuthority) {
  const std::string other = contents_of(make_certificates(folder, "other").authority);
  for (const auto& [host, trust] :
       {std::pair{"127.0.0.1", Trust{.ca_file = own.authority}},
        std::pair{"localhost", Trust{.ca_pem = other + contents_of(own.authority)}}}) {
    Client client = ok(Client::connect(serve(own, host), {.trust = trust}));
    ok(client.sign_in(new_device_secret(), "secure"));
    EXPECT_EQ(ok(client.get_player()).display_name(), "secure");
    EXPECT_THAT(ok(export_text(client, "birds.all-time")), HasSubstr("birds.all-time"));
    EXPECT_EQ(refusal(client.get_current_level(v1::GAME_UNSPECIFIED)), invalid("game"));
  }
}

TEST_P(SdkTls, RefusesAnotherAuthority) {
  const std::string url = serve(own);
  EXPECT_THAT(why_refused(url, {make_certificates(folder, "other").authority}),
              HasSubstr("is not trusted"));
  EXPECT_THAT(why_refused(url, {}), HasSubstr("is not trusted"));
}

TEST_P(SdkTls, RefusesAnotherHostsCertificate) {
  const CertificateFiles files = make_certificates(folder, "other", "DNS:elsewhere.test");
  for (const char* host : {"127.0.0.1", "localhost"})
    EXPECT_THAT(why_refused(serve(files, host), {files.authority}), HasSubstr("mismatch"));
}

TEST_P(SdkTls, RefusesAnExpiredCertificate) {
  const CertificateFiles files = make_certificates(folder, "old", "IP:127.0.0.1", -1h);
  EXPECT_THAT(why_refused(serve(files), {files.authority}), HasSubstr("expired"));
}

TEST_P(SdkTls, RefusesAuthoritiesThatItCannotUse) {
  const std::string scheme = testing::PrintToString(GetParam());
  const auto why = [](const std::string& url, const Trust& trust) {
    const auto transport = open_transport(url + "://localhost", trust);
    return transport ? "" : transport.error().message;
  };
  EXPECT_THAT(why(scheme + "s", {folder / "none"}), HasSubstr("none cannot be read"));
  EXPECT_THAT(why(scheme + "s", {own.key}), HasSubstr("holds no PEM certificate"));
  EXPECT_THAT(why(scheme + "s", {.ca_pem = "text"}), HasSubstr("holds no PEM certificate"));
  EXPECT_THAT(why(scheme, {own.authority}), HasSubstr("must begin https:// or grpcs://"));
}

TEST_P(SdkTls, CommandsTrustAGivenAuthorityOrElseTheSystems) {
  const std::string url = serve(own);
  const Words system_roots{"SSL_CERT_FILE=" + own.authority,
                           "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH=" + own.authority};
  const std::string other = make_certificates(folder, "other").authority;
  for (Words command : {Words{"board", "list"},
                        Words{"bot", "--game", "birds", "--mode", "race", "--races", "0"}}) {
    command.insert(command.end(), {"--server", url});
    EXPECT_THAT(stonecutter(command).err, HasSubstr("is not trusted"));
    EXPECT_EQ(stonecutter(command, {}, system_roots).status, 0);
    command.insert(command.end(), {"--ca-file", own.authority});
    EXPECT_EQ(stonecutter(command).status, 0);
    command.back() = other;
    EXPECT_THAT(stonecutter(command, {}, system_roots).err, HasSubstr("is not trusted"));
  }
}

}  // namespace
}  // namespace stonecutter::test
