// The baselines of docs/performance.md: Beast and gRPC, each used as its own examples do, answering
// every request with nothing. They have the server's allocator, and its settings that save time.
// It prints their two URLs and serves until it is killed.
#include <iostream>

#include <absl/synchronization/mutex.h>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/impl/service_type.h>

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;

asio::awaitable<void> answer(tcp::socket socket) {
  socket.set_option(tcp::no_delay(true));
  boost::beast::flat_buffer buffer;
  http::response<http::empty_body> response(http::status::ok, 11);
  response.prepare_payload();
  while (true) {
    http::request<http::string_body> request;
    co_await http::async_read(socket, buffer, request, asio::use_awaitable);
    co_await http::async_write(socket, response, asio::use_awaitable);
  }
}

asio::awaitable<void> accept(tcp::acceptor& acceptor) {
  while (true) {
    asio::co_spawn(acceptor.get_executor(),
                   answer(co_await acceptor.async_accept(asio::use_awaitable)), asio::detached);
  }
}

// What the generated code of a unary callback method comes to.
class Bare final : public grpc::Service {
 public:
  Bare() {
    using namespace grpc::internal;
    AddMethod(new RpcServiceMethod("/stonecutter.v1.Bare/Nothing", RpcMethod::NORMAL_RPC, nullptr));
    MarkMethodRawCallback(0, new CallbackUnaryHandler<grpc::ByteBuffer, grpc::ByteBuffer>(
                                 [](auto* context, const auto* request, auto* reply) {
                                   *reply = *request;
                                   grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
                                   reactor->Finish(grpc::Status::OK);
                                   return reactor;
                                 }));
  }
};

}  // namespace

int main() try {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  Bare service;
  int grpc_port = 0;
  const auto server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &grpc_port)
          .AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0)
          .AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_COMPRESSION, 0)
          .AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0)
          .RegisterService(&service)
          .BuildAndStart();
  asio::io_context loop(1);
  tcp::acceptor acceptor(loop, {asio::ip::address_v4::loopback(), 0});
  std::cout << "http://" << acceptor.local_endpoint() << " grpc://127.0.0.1:" << grpc_port << '\n'
            << std::flush;
  asio::co_spawn(loop, accept(acceptor), asio::detached);
  loop.run();
} catch (const std::exception& error) {
  std::cerr << "bench_bare: " << error.what() << '\n';
  return 1;
}
