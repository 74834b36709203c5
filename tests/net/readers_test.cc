// Clients that go, half close, or read slowly, and what a call is told of them.
#include <openssl/ssl.h>
#include <sys/socket.h>

#include "net/callers.h"
#include "net/reading_allowance.h"
#include "net/scripted_server.h"

namespace stonecutter::test {
namespace {

using namespace std::chrono_literals;
using service::Answer;
using service::Task;
using testing::HasSubstr;

constexpr std::size_t kPart = 64 << 10;

// A call that watches its client, and is quiet until that goes or the test lets it end.
struct QuietCall {
  Task<Answer> answer(service::Call call, service::SendBytes send) {
    if (call.method->stream) co_await send("first");
    call.watch_client([this] {
      gone = true;
      end();
    });
    co_await service::suspend([this](service::Resume given) {
      const std::scoped_lock lock(mutex);
      resume = std::move(given);
      waiting = true;
    });
    if (call.method->stream) co_await send("last");
    co_return "last";
  }

  void end() {
    const std::scoped_lock lock(mutex);
    if (resume) std::exchange(resume, nullptr)();
  }

  void wait_for_call() {
    wait_until([this] { return waiting.exchange(false); });
  }

  net::AnswerCall script() { return std::bind_front(&QuietCall::answer, this); }

  std::mutex mutex;
  service::Resume resume;
  std::atomic<bool> waiting = false;
  std::atomic<bool> gone = false;
};

// A stream of so many parts, which ends in an error if one cannot be sent.
struct LongCall {
  Task<Answer> answer(service::Call call, service::SendBytes send) {
    stop_waiting = call.stop_waiting_for_reader;
    if (impatient) stop_waiting();
    while (sent < parts && !failed) {
      failed = !co_await send(std::string(kPart, 'x'));
      if (!failed) ++sent;
    }
    if (failed) co_return tl::unexpected(service::Refusal(service::Reason::kOverloaded, "shed"));
    co_return "";
  }

  net::AnswerCall script() { return std::bind_front(&LongCall::answer, this); }

  int parts = std::numeric_limits<int>::max();
  bool impatient = false;
  std::function<void()> stop_waiting;
  std::atomic<int> sent = 0;
  std::atomic<bool> failed = false;
};

class Readers : public testing::TestWithParam<std::tuple<Protocol, bool>> {
 protected:
  const Protocol protocol = std::get<Protocol>(GetParam());
  const bool tls = std::get<bool>(GetParam());
};

TEST_P(Readers, AQuietCallLearnsThatItsClientHasGone) {
  QuietCall call;
  const ScriptedServer server(call.script(), tls);
  for (const bool streams : {true, false}) {
    call.gone = false;
    {
      const std::jthread client([&](const std::stop_token& stop) {
        const auto transport = server.transport(protocol);
        EXPECT_FALSE(
            streams
                ? transport
                      ->stream({ScriptedServer::kStream, "", {}, 10min, {}, stop},
                               [](const std::string&) {})
                      .has_value()
                : transport->send({ScriptedServer::kUnary, "", {}, 10min, {}, stop}).has_value());
      });
      call.wait_for_call();
    }
    wait_until([&] { return call.gone.load(); });
  }
}

TEST_P(Readers, AClientThatLeavesAfterItsAnswerIsNotReported) {
  QuietCall call;
  {
    const ScriptedServer server(call.script(), tls);
    const std::jthread client([&] {
      EXPECT_EQ(ok(server.transport(protocol)->send({ScriptedServer::kUnary, "", {}, 10min})),
                "last");
    });
    call.wait_for_call();
    call.end();
  }
  EXPECT_FALSE(call.gone);
}

TEST_P(Readers, AStreamStopsWaitingForItsReaderWhoStillGetsWholeMessagesAndTheError) {
  for (const bool from_the_start : {false, true}) {
    LongCall call{.impatient = from_the_start};
    const ScriptedServer server(call.script(), tls);
    int received = 0;
    const auto outcome = server.transport(protocol)->stream(
        {ScriptedServer::kStream, "", {}, 10min}, [&](const std::string& message) {
          EXPECT_EQ(message.size(), kPart);
          if (received++ > 0) return;
          if (!from_the_start) call.stop_waiting();
          wait_until([&] { return call.failed.load(); });
        });
    ASSERT_FALSE(outcome);
    EXPECT_EQ(outcome.error().message, "shed");
    EXPECT_EQ(received, call.sent + 1);
    // gRPC's client takes megabytes itself.
    if (protocol == Protocol::kHttp) EXPECT_LT(call.sent, 16);
  }
}

INSTANTIATE_TEST_SUITE_P(Over, Readers,
                         testing::Combine(testing::Values(Protocol::kGrpc, Protocol::kHttp),
                                          testing::Bool()));

using SteadyReader = OverBothProtocols;

// It reads five times as fast as it must, and more than the buffers on the way can hold.
TEST_P(SteadyReader, GetsAllOfALongStream) {
  constexpr auto kPatience = 400ms;
  LongCall call{.parts = 96};
  ScriptedServer server(call.script(), false, kPatience);
  int received = 0;
  const auto start = std::chrono::steady_clock::now();
  ok(server.transport(GetParam())
         ->stream({ScriptedServer::kStream, "", {}, 10min}, [&](const std::string&) {
           ++received;
           if (call.sent < call.parts)
             std::this_thread::sleep_until(start + (received * kPatience / 5));
           server.tend();
         }));
  EXPECT_EQ(received, call.parts);
}

RUN_OVER_BOTH_PROTOCOLS(SteadyReader);

TEST(ReadingAllowance, GrowsWithWhatWasTakenUpToALimit) {
  net::ReadingAllowance allowance(1h);
  allowance.begin_message();
  const auto at_first = allowance.deadline();
  allowance.count(3 * kPart);
  allowance.begin_message();
  EXPECT_EQ(allowance.deadline() - at_first, 3h);
  allowance.count(1 << 30);
  EXPECT_EQ(std::chrono::round<std::chrono::hours>(allowance.deadline() - at_first), 96h);
}

std::string raw_call(bool streams, const std::string& version = "1.1") {
  const std::string body(streams ? 5 : 0, '\0');
  return std::string("POST ") + (streams ? ScriptedServer::kStream : ScriptedServer::kUnary) +
         " HTTP/" + version + "\r\nContent-Type: application/" + (streams ? "connect+" : "") +
         "proto\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

TEST(SlowReader, ThatTakesNothingOfAStreamIsDropped) {
  LongCall call;
  const ScriptedServer server(call.script(), false, 500ms);
  RawHttp reader(server.url(Protocol::kHttp));
  reader.send(raw_call(true));
  wait_until([&] { return call.failed.load(); });
  EXPECT_THAT(reader.rest(), testing::Not(HasSubstr("shed")));
}

// HTTP by hand, with or without TLS.
class HalfCloser {
 public:
  HalfCloser(const std::string& url, const std::string& request) : raw_(url) {
    if (url.starts_with("https")) {
      tls_.reset(SSL_new(context_.get()), SSL_free);
      SSL_set_fd(tls_.get(), raw_.descriptor());
      EXPECT_EQ(SSL_connect(tls_.get()), 1);
    }
    send(request);
  }

  void send(const std::string& bytes) {
    if (tls_) {
      SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()));
    } else {
      raw_.send(bytes);
    }
  }

  void end_sending() {
    if (tls_) SSL_shutdown(tls_.get());
    shutdown(raw_.descriptor(), SHUT_WR);
  }

  // Up to and with `end`, or else to the end of the connection.
  std::string read(const std::string& end = "never") {
    std::string text;
    for (char byte = 0; !text.ends_with(end) && (tls_ ? SSL_read(tls_.get(), &byte, 1)
                                                      : recv(raw_.descriptor(), &byte, 1, 0)) == 1;)
      text += byte;
    return text;
  }

 private:
  RawHttp raw_;
  std::shared_ptr<SSL_CTX> context_{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
  std::shared_ptr<SSL> tls_;
};

class WatchedOverHttp : public testing::TestWithParam<bool> {
 protected:
  QuietCall call;
  ScriptedServer server{call.script(), GetParam()};
  const std::string& url = server.url(Protocol::kHttp);
};

TEST_P(WatchedOverHttp, AClientThatHalfClosesGetsItsWholeReply) {
  HalfCloser client(url, raw_call(false));
  call.wait_for_call();
  client.end_sending();
  const std::string early = client.read("H");
  call.end();
  EXPECT_THAT(early + client.read(), is_reply(200, "\r\n\r\nlast"));
  EXPECT_FALSE(call.gone);
}

TEST_P(WatchedOverHttp, AClientThatHalfClosesGetsItsWholeStream) {
  using namespace std::string_literals;
  HalfCloser client(url, raw_call(true));
  client.read("first\r\n");
  call.wait_for_call();
  client.end_sending();
  const std::string early = client.read("0");
  call.end();
  EXPECT_EQ(early + client.read(), "09\r\n\0\0\0\0\4last\r\n7\r\n\2\0\0\0\2{}\r\n0\r\n\r\n"s);
  EXPECT_FALSE(call.gone);
}

TEST_P(WatchedOverHttp, AStreamToHttp10HasNoChunksAndNoEarlyByte) {
  using namespace std::string_literals;
  HalfCloser client(url, raw_call(true, "1.0"));
  client.end_sending();
  call.wait_for_call();
  EXPECT_THAT(client.read("\r\n\r\n"), testing::AllOf(is_reply(200, "Connection: close"),
                                                      testing::Not(HasSubstr("chunked"))));
  call.end();
  EXPECT_EQ(client.read(), "\0\0\0\0\5first\0\0\0\0\4last\2\0\0\0\2{}"s);
}

TEST_P(WatchedOverHttp, APipelinedRequestIsKept) {
  HalfCloser client(url, raw_call(true));
  call.wait_for_call();
  client.send(get("/healthz"));
  client.end_sending();
  call.end();
  EXPECT_THAT(client.read("{}\r\n0\r\n\r\n"), HasSubstr("last"));
  EXPECT_THAT(client.read(), is_reply(200, "ok\n"));
  EXPECT_FALSE(call.gone);
}

TEST_P(WatchedOverHttp, AClientThatHasReadAllAndClosesIsNoticedEvenBehindAPipelinedRequest) {
  for (const bool pipelines : {false, true}) {
    call.gone = false;
    {
      HalfCloser client(url, raw_call(true));
      client.read("first\r\n");
      call.wait_for_call();
      if (pipelines) client.send(get("/healthz"));
    }
    wait_until([&] { return call.gone.load(); });
  }
}

INSTANTIATE_TEST_SUITE_P(Tls, WatchedOverHttp, testing::Bool());

}  // namespace
}  // namespace stonecutter::test
