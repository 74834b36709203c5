#include "net/grpc/grpc_server.h"

#include <list>
#include <mutex>
#include <set>

#include <absl/synchronization/mutex.h>
#include <boost/asio/post.hpp>
#include <grpc/grpc.h>
#include <grpc/support/log.h>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/service_type.h>

#include "net/grpc/call.h"
#include "net/grpc/credentials.h"
#include "net/grpc/reflection.h"
#include "telemetry/log.h"

namespace stonecutter::net {
namespace {

constexpr int kStreamsPerConnection = 256;
constexpr std::size_t kBufferQuota = std::size_t{256} << 20;
// Each open call to reflection holds a thread.
constexpr int kMostReflectionThreads = 32;

// Most of what gRPC calls an error is some client's doing, but it aborts after an assertion.
void log_for_grpc(gpr_log_func_args* event) {
  const std::string_view message = event->message;
  const bool fatal = message.starts_with("assertion failed");
  telemetry::log(fatal ? telemetry::Severity::kError : telemetry::Severity::kDebug, message);
}

void set_limits(grpc::ServerBuilder& builder, std::chrono::milliseconds patience) {
  // The Api holds each method to its own limit. This one only stops what no method would take.
  builder.SetMaxReceiveMessageSize(service::kImportLimit + service::kRequestLimit);
  // gRPC would inflate a message whole before it looked at the size.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.SetResourceQuota(
      grpc::ResourceQuota().Resize(kBufferQuota).SetMaxThreads(kMostReflectionThreads));
  // Each of these would take memory in every open stream, for nothing that is used here.
  for (const char* feature : {GRPC_ARG_ENABLE_CHANNELZ, GRPC_ARG_ENABLE_PER_MESSAGE_COMPRESSION,
                              GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION})
    builder.AddChannelArgument(feature, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_METADATA_SIZE, kHeaderLimit);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kStreamsPerConnection);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             static_cast<int>(patience.count()));
  // The peer is told first, so unlike HTTP's this limit need not be longer than a proxy's.
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, 300'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  // A ping waits its turn behind what a slow reader has yet to take.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 60'000);
  // Mobile clients ping to keep their route open; by default gRPC would hang up on them.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);
}

}  // namespace

struct GrpcServer::Parts {
  const Lifecycle& lifecycle;
  Watchdog watchdog;
  grpc::AsyncGenericService generic;
  std::mutex health_mutex;
  bool serving = true;
  std::unique_ptr<grpc::Service> reflection;
  std::shared_ptr<grpc::ServerCredentials> credentials;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor;
  std::list<QueueThread> threads;
  std::unique_ptr<grpc::Server> server;
  std::unique_ptr<Listener> listener;
};

GrpcServer::GrpcServer(ServerContext& server, std::unique_ptr<Listener> listener)
    : parts_(new Parts{server.lifecycle}) {
  gpr_set_log_function(log_for_grpc);
  // Debian builds Abseil with this debugging aid on, and every lock that gRPC takes pays for it.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // The library is never shut down: once a write has waited for a reader, that can take 10 s.
  static std::once_flag kept;
  std::call_once(kept, grpc_init);
  grpc::EnableDefaultHealthCheckService(true);

  grpc::ServerBuilder builder;
  set_limits(builder, server.patience);
  std::set<std::string> services;
  for (const auto& [path, method] : server.lifecycle.api()->methods()) {
    if (is_served(method, listener->audience()))
      services.emplace(method.descriptor->service()->full_name());
  }
  parts_->reflection = reflection_of(services);
  builder.RegisterService(parts_->reflection.get());
  builder.RegisterAsyncGenericService(&parts_->generic);
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues(server.loops.size());
  for (auto& queue : queues) queue = builder.AddCompletionQueue();
  parts_->credentials = credentials_for(server.certificate.get());
  parts_->acceptor = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD, parts_->credentials);
  parts_->server = builder.BuildAndStart();
  if (!parts_->server) throw std::runtime_error("gRPC did not start; --log-level debug says why");
  for (const std::string& name : services) {
    parts_->server->GetHealthCheckService()->SetServingStatus(name, true);
  }
  for (auto& queue : queues) {
    const CallSetting setting{server, listener->audience(), parts_->generic, parts_->watchdog,
                              parts_->threads.emplace_back(std::move(queue), server.loops.next())};
    // Like every later one, the first call is made on the thread that serves it.
    boost::asio::post(setting.thread.executor(), [setting] { await_call(setting); });
  }

  parts_->listener = std::move(listener);
  parts_->listener->start({}, [acceptor = parts_->acceptor.get()](const Accepted& connection) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
    parameters.fd = connection.descriptor;
    acceptor->HandleNewConnection(&parameters);
  });
}

GrpcServer::~GrpcServer() { drain(std::chrono::steady_clock::now()); }

void GrpcServer::tend() {
  parts_->watchdog.end_overdue();
  const std::scoped_lock lock(parts_->health_mutex);
  const bool ready = parts_->lifecycle.hindrance().empty();
  if (std::exchange(parts_->serving, ready) != ready)
    parts_->server->GetHealthCheckService()->SetServingStatus(ready);
}

void GrpcServer::drain(std::chrono::steady_clock::time_point deadline) {
  if (!parts_->listener) return;
  parts_->listener.reset();
  parts_->server->GetHealthCheckService()->Shutdown();
  parts_->server->Shutdown(std::chrono::system_clock::now() +
                           (deadline - std::chrono::steady_clock::now()));
  for (QueueThread& thread : parts_->threads) thread.stop();
}

}  // namespace stonecutter::net
