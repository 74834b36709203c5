#include <filesystem>

#include <openssl/tls1.h>

#include "net/callers.h"
#include "support/certificates.h"

namespace stonecutter::test {
namespace {

using testing::HasSubstr;

class Tls : public OverBothProtocols {
 protected:
  [[nodiscard]] std::string outcome_trusting(const CertificateFiles& trusted) const {
    return call_oddly(server.url(GetParam()), {.authority = trusted.authority}).outcome;
  }

  void replace(const std::string& certificate, const std::string& key) const {
    std::filesystem::rename(folder.write("next", certificate), first.certificate);
    std::filesystem::rename(folder.write("next", key), first.key);
  }

  TempFolder folder;
  CertificateFiles first = make_certificates(folder, "first");
  CertificateFiles second = make_certificates(folder, "second");
  TestServer server{[this](cli::ServerOptions& options) {
    options.tls_cert = first.certificate;
    options.tls_key = first.key;
    options.request_timeout_ms = 2'000;
  }};
};

TEST_P(Tls, ServesThoseWhoTrustItsAuthorityAndNothingInTheClear) {
  EXPECT_THAT(server.url(GetParam()), HasSubstr("s://"));
  EXPECT_EQ(outcome_trusting(first), "ok");
  EXPECT_EQ(outcome_trusting(second), "CODE_UNAVAILABLE");
  const OddReply plain = call_oddly(server.url(GetParam()));
  if (GetParam() == Protocol::kHttp) {
    EXPECT_THAT(plain.message, HasSubstr("use https://"));
  } else {
    EXPECT_EQ(plain.outcome, "CODE_UNAVAILABLE");
  }
}

TEST_P(Tls, KeepsTheOldPairThroughBadOnesAndTakesUpAGoodOne) {
  constexpr const char* kFailures = "stonecutter_certificate_failures_total";
  const auto expired = make_certificates(folder, "old", "IP:127.0.0.1", std::chrono::hours(-1));
  const std::string certificate = contents_of(second.certificate);
  const std::string key = contents_of(second.key);
  const std::vector<std::pair<std::string, std::string>> bad_pairs{
      {certificate, contents_of(first.key)},
      {certificate, ""},
      {certificate + certificate.substr(0, 200), key},
      {contents_of(expired.certificate), contents_of(expired.key)}};
  for (const auto& [bad_certificate, bad_key] : bad_pairs) {
    const double failures = metric(kFailures);
    replace(bad_certificate, bad_key);
    wait_until([&] { return metric(kFailures) > failures; });
    EXPECT_EQ(outcome_trusting(first), "ok");
  }
  replace(certificate, key);
  wait_until([&] { return outcome_trusting(second) == "ok"; });
  EXPECT_EQ(outcome_trusting(first), "CODE_UNAVAILABLE");
}

TEST_P(Tls, AHandshakeThatStallsIsClosed) {
  EXPECT_EQ(RawHttp(server.url(GetParam())).send("\x16\x03\x01").reply(), "");
}

RUN_OVER_BOTH_PROTOCOLS(Tls);

TEST(Https, CarriesLargeAndPipelinedRequestsOnTls12AndLater) {
  const TempFolder folder;
  const CertificateFiles files = make_certificates(folder);
  const TestServer server([&](cli::ServerOptions& options) {
    options.tls_cert = files.certificate;
    options.tls_key = files.key;
  });
  const std::string last = get("/healthz", "Connection: close\r\n");
  const auto ask = [&](const std::string& request, int version) {
    return ask_over_tls(server.url(Protocol::kHttp), files.authority, request, version);
  };
  const std::string large = post("AdminService/ListAuditEvents", std::string(60'000, ' ') + "{}",
                                 bearer(server.admin_token()));
  for (const int version : {TLS1_2_VERSION, TLS1_3_VERSION})
    EXPECT_THAT(ask(large + last, version),
                AllOf(is_reply(200, "events"), testing::EndsWith("ok\n")));
  EXPECT_EQ(ask(last, TLS1_1_VERSION), "");
}

TEST(Https, FilesThatAreNoPairStopTheStart) {
  const TempFolder folder;
  const CertificateFiles files = make_certificates(folder);
  const auto refused = [](const std::string& certificate, const std::string& key, const char* why) {
    const auto start = [&] {
      const TestServer server([&](cli::ServerOptions& options) {
        options.tls_cert = certificate;
        options.tls_key = key;
      });
    };
    EXPECT_THAT(start, testing::ThrowsMessage<std::runtime_error>(HasSubstr(why)));
  };
  refused(folder / "none", files.key, "No such file");
  refused(files.certificate, folder / ".", "Is a directory");
  refused(files.key, files.certificate, "--tls-cert does not begin");
  refused(files.certificate, files.certificate, "--tls-key holds no");
  refused(files.certificate, folder.write("rsa", make_rsa_key(2'048)), "is not the key of");
}

}  // namespace
}  // namespace stonecutter::test
