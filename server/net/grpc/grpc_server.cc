#include "net/grpc/grpc_server.h"

#include <map>

#include <boost/asio/steady_timer.hpp>
#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/impl/service_type.h>

#include "grpc/health/v1/health.pb.h"
#include "net/client_address.h"
#include "service/api/reasons.h"
#include "telemetry/log.h"

namespace stonecutter::net {
namespace {

constexpr int kHeaderLimit = 8 << 10;
constexpr int kStreamsPerConnection = 256;
constexpr std::chrono::seconds kLongestStall{10};
constexpr std::size_t kBufferQuota = std::size_t{256} << 20;

grpc::Status status_of(const service::Refusal& refusal) {
  v1::GrpcError error;
  error.set_code(service::code_of(refusal));
  error.set_message(refusal.what());
  error.add_details()->PackFrom(service::detail_of(refusal));
  return {static_cast<grpc::StatusCode>(error.code()), error.message(), error.SerializeAsString()};
}

// gRPC names a peer "ipv4:192.0.2.1:5000" or "ipv6:%5B2001:db8::1%5D:5000".
std::string address_of(const std::string& peer) {
  const std::size_t start = peer.find(':') + 1;
  std::string host = peer.substr(start, peer.rfind(':') - start);
  if (host.starts_with("%5B")) host = host.substr(3, host.size() - 6);
  boost::system::error_code error;
  const auto address = boost::asio::ip::make_address(host, error);
  return error ? host : client_address(address);
}

service::Call call_of(const service::Api& api, const service::Method& method,
                      const grpc::CallbackServerContext& context, const grpc::ByteBuffer& request) {
  service::Call call{&method};
  const auto& headers = context.client_metadata();
  if (const auto found = headers.find("authorization"); found != headers.end()) {
    call.credentials.authorization.assign(found->second.begin(), found->second.end());
  }
  call.credentials.address = address_of(context.peer());
  call.cut_short = request.Length() > api.request_limit(method, call.credentials.authorization);
  if (grpc::Slice bytes; !call.cut_short && request.DumpToSingleSlice(&bytes).ok()) {
    call.request.assign(bytes.begin(), bytes.end());
  }
  return call;
}

service::Task<> respond(service::Api& api, service::Call call, grpc::ByteBuffer& reply,
                        grpc::ServerUnaryReactor& reactor) {
  const service::Answer answer = co_await api.answer(std::move(call));
  if (answer) {
    const grpc::Slice bytes(*answer);
    reply = grpc::ByteBuffer(&bytes, 1);
  }
  reactor.Finish(answer ? grpc::Status::OK : status_of(answer.error()));
}

// One streamed reply. gRPC says when it may go.
class StreamReactor final : public grpc::ServerWriteReactor<grpc::ByteBuffer> {
 public:
  explicit StreamReactor(grpc::CallbackServerContext& context) : context_(&context) {}

  service::Task<> respond(service::Api& api, service::Call call) {
    const service::Answer answer =
        co_await api.answer(std::move(call), std::bind_front(&StreamReactor::send, this));
    Finish(answer ? grpc::Status::OK : status_of(answer.error()));
  }

  void OnWriteDone(bool ok) override {
    written_ = ok;
    std::exchange(resume_, nullptr)();
  }
  void OnDone() override { delete this; }

 private:
  service::Task<bool> send(std::string bytes) {
    const grpc::Slice slice(bytes);
    const grpc::ByteBuffer message(&slice, 1);
    // A reader that stalls must not keep its place for ever. The timer is gone once the write is
    // done.
    const auto timer = std::make_shared<boost::asio::steady_timer>(
        co_await boost::asio::this_coro::executor, kLongestStall);
    timer->async_wait(
        [waiting = std::weak_ptr(timer), context = context_](boost::system::error_code) {
          if (!waiting.expired()) context->TryCancel();
        });
    co_await service::suspend([&](service::Resume resume) {
      resume_ = std::move(resume);
      StartWrite(&message);
    });
    co_return written_;
  }

  grpc::CallbackServerContext* context_;
  service::Resume resume_;
  bool written_ = false;
};

// Registers methods exactly as a generated "raw callback" service does, but from the Api's table.
// So they show in reflection, and the Api sees the bytes and can say what is wrong with them.
class RawService final : public grpc::Service {
 public:
  // `path` must outlive the server.
  void add(const std::string& path, const service::Method& method, service::Api& api,
           EventLoops& loops) {
    using grpc::ByteBuffer;
    using grpc::internal::RpcMethod;
    const auto unary = [&](auto* context, const ByteBuffer* request, ByteBuffer* reply) {
      grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
      spawn(loops.next(), respond(api, call_of(api, method, *context, *request), *reply, *reactor));
      return reactor;
    };
    const auto streaming = [&](auto* context, const ByteBuffer* request) {
      auto* reactor = new StreamReactor(*context);
      spawn(loops.next(), reactor->respond(api, call_of(api, method, *context, *request)));
      return reactor;
    };
    AddMethod(new grpc::internal::RpcServiceMethod(
        path.c_str(), method.stream ? RpcMethod::SERVER_STREAMING : RpcMethod::NORMAL_RPC,
        nullptr));
    if (method.stream) {
      MarkMethodRawCallback(
          count_++,
          new grpc::internal::CallbackServerStreamingHandler<ByteBuffer, ByteBuffer>(streaming));
    } else {
      MarkMethodRawCallback(
          count_++, new grpc::internal::CallbackUnaryHandler<ByteBuffer, ByteBuffer>(unary));
    }
  }

 private:
  int count_ = 0;
};

void set_limits(grpc::ServerBuilder& builder) {
  // The Api holds each method to its own limit. This one only stops what no method would take.
  builder.SetMaxReceiveMessageSize(service::kImportLimit + service::kRequestLimit);
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(kBufferQuota));
  builder.AddChannelArgument(GRPC_ARG_MAX_METADATA_SIZE, kHeaderLimit);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kStreamsPerConnection);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 10'000);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, 300'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  // Mobile clients ping to keep their route open; by default gRPC would hang up on them.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
}

}  // namespace

struct GrpcServer::Parts {
  std::map<std::string, RawService> services;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor;
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<Listener> listener;
};

GrpcServer::GrpcServer(service::Api& api, EventLoops& loops, std::unique_ptr<Listener> listener,
                       int max_connections)
    : parts_(std::make_unique<Parts>()) {
  // Most of what gRPC calls an error is some client's doing.
  gpr_set_log_function([](gpr_log_func_args* event) { telemetry::log_debug(event->message); });
  grpc::EnableDefaultHealthCheckService(true);
  // gRPC serves health without its descriptors, so reflection could not describe it to a client.
  google::protobuf::LinkMessageReflection<grpc::health::v1::HealthCheckRequest>();
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();

  for (const auto& [path, method] : api.methods()) {
    parts_->services[std::string(method.descriptor->service()->full_name())].add(path, method, api,
                                                                                 loops);
  }
  grpc::ServerBuilder builder;
  set_limits(builder);
  for (auto& [name, service] : parts_->services) builder.RegisterService(&service);
  parts_->acceptor = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
      grpc::InsecureServerCredentials());
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) throw std::runtime_error("gRPC did not start; --log-level debug says why");
  for (const auto& [name, service] : parts_->services) {
    parts_->server->GetHealthCheckService()->SetServingStatus(name, true);
  }

  parts_->listener = std::move(listener);
  parts_->listener->start(
      max_connections, {}, [acceptor = parts_->acceptor.get()](Accepted connection) {
        grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
        parameters.fd = connection.descriptor;
        acceptor->HandleNewConnection(&parameters);
      });
}

GrpcServer::~GrpcServer() { drain({}); }

void GrpcServer::drain(std::chrono::milliseconds grace) {
  if (!parts_->listener) return;
  parts_->listener.reset();
  parts_->server->GetHealthCheckService()->Shutdown();
  parts_->server->Shutdown(std::chrono::system_clock::now() + grace);
}

}  // namespace stonecutter::net
