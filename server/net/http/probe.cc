#include "net/http/probe.h"

#include <array>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <openssl/ssl.h>

#include "evidence/openssl.h"
#include "net/listener.h"
#include "net/tls/stream.h"

namespace stonecutter::net {
namespace {

// A proxy of many sites needs the host's name in the handshake. `host` must outlive that.
void announce_host(SSL_CTX& context, std::string& host) {
  boost::system::error_code not_numeric;
  boost::asio::ip::make_address(host, not_numeric);
  if (!not_numeric) return;
  SSL_CTX_set_app_data(&context, host.data());
  // The stream makes the connection's own object, which is first seen here.
  SSL_CTX_set_info_callback(&context, [](const SSL* tls, int event, int) {
    if (event == SSL_CB_HANDSHAKE_START)
      SSL_set_tlsext_host_name(const_cast<SSL*>(tls), SSL_CTX_get_app_data(SSL_get_SSL_CTX(tls)));
  });
}

service::Task<ProbeReply> probe(std::string address, std::string prefix, bool tls) {
  namespace asio = boost::asio;
  namespace http = boost::beast::http;
  auto [host, port] = split_address(address);
  // A container often has no IPv6 loopback, and a server on every address has this one.
  if (host == "::" || host == "0.0.0.0") host = "127.0.0.1";
  const auto loop = co_await asio::this_coro::executor;
  Stream stream{Stream::Socket(loop)};
  co_await asio::async_connect(stream.socket(), asio::ip::tcp::resolver(loop).resolve(host, port),
                               asio::use_awaitable);
  stream.socket().non_blocking(true);
  if (tls) {
    const evidence::Owned<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    if (context) announce_host(*context, host);
    if (!context || co_await stream.begin_tls(*context))
      throw std::runtime_error("the TLS handshake failed");
  }
  // A new connection has room for it.
  stream.write_some("GET " + prefix + "/readyz HTTP/1.1\r\nHost: " + address +
                    "\r\nUser-Agent: stonecutter-health\r\nConnection: close\r\n\r\n");

  http::response_parser<http::string_body> parser;
  parser.eager(true);
  std::string unparsed;
  for (std::array<char, 1'024> block{}; !parser.is_done();) {
    auto [error, size] = co_await stream.read_some(asio::buffer(block));
    unparsed.append(block.data(), size);
    if (!error) unparsed.erase(0, parser.put(asio::buffer(unparsed), error));
    if (error && error != http::error::need_more)
      throw std::runtime_error("it did not answer in HTTP");
  }
  co_return ProbeReply{parser.get().result_int(), parser.get().body()};
}

}  // namespace

ProbeReply ask_readiness(const std::string& address, const std::string& prefix, bool tls,
                         std::chrono::seconds timeout) {
  boost::asio::io_context loop;
  std::optional<ProbeReply> answer;
  boost::asio::co_spawn(loop, probe(address, prefix, tls),
                        [&](const std::exception_ptr& failure, ProbeReply reply) {
                          if (failure) std::rethrow_exception(failure);
                          answer = std::move(reply);
                        });
  try {
    loop.run_for(timeout);
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(error.code().message());
  }
  if (!answer) throw std::runtime_error("no answer in " + std::to_string(timeout.count()) + " s");
  return *answer;
}

}  // namespace stonecutter::net
