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

service::Task<ProbeReply> probe(std::string address, bool tls) {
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
    if (!context || co_await stream.begin_tls(*context))
      throw std::runtime_error("the TLS handshake failed");
  }
  // A new connection has room for it.
  stream.write_some("GET /readyz HTTP/1.1\r\nHost: " + address + "\r\nConnection: close\r\n\r\n");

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

ProbeReply ask_readiness(const std::string& address, bool tls, std::chrono::seconds timeout) {
  boost::asio::io_context loop;
  std::optional<ProbeReply> answer;
  boost::asio::co_spawn(loop, probe(address, tls),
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
