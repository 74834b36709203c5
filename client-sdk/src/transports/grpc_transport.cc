#include <charconv>
#include <future>
#include <mutex>
#include <stop_token>
#include <utility>

#include <absl/base/internal/sysinfo.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "transports.h"

namespace stonecutter::sdk {
namespace {

using Stub = std::shared_ptr<grpc::GenericStub>;

// gRPC 1.51 takes a lock between connect() and its look at errno. The first time that two threads
// queue for a lock, Abseil asks a file that few systems have for the clock's speed, and a good
// connection would fail with "No such file or directory". So that is got over with beforehand.
void settle_abseil() {
#if defined(ABSL_LTS_RELEASE_VERSION) && ABSL_LTS_RELEASE_VERSION < 20230000
  absl::base_internal::NominalCPUFrequency();
#endif
}

Stub stub_for(const Address& address) {
  settle_abseil();
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kLargestReply);
  // By default gRPC follows proxy variables, and shares connections between channels.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  const bool is_v6 = address.host.find(':') != std::string::npos;
  return std::make_shared<grpc::GenericStub>(grpc::CreateCustomChannel(
      "dns:///" + (is_v6 ? "[" + address.host + "]" : address.host) + ":" + address.port,
      address.roots ? grpc::SslCredentials({*address.roots}) : grpc::InsecureChannelCredentials(),
      arguments));
}

// gRPC gives the status of a reply that is not gRPC's only in words.
bool is_a_proxys_hiccup(const grpc::Status& status) {
  constexpr std::string_view kLead = "Received http2 header with status: ";
  const std::string words = status.error_message();
  const std::size_t at = words.find(kLead);
  if (at == std::string::npos) return false;
  unsigned http_status = 0;
  std::from_chars(words.data() + at + kLead.size(), words.data() + words.size(), http_status);
  return is_transient_status(http_status);
}

Error error_of(const grpc::Status& status, const Address& address) {
  // gRPC tells a bad certificate from a bad connection only in words.
  const auto says = [&](const char* words) {
    return status.error_code() == grpc::StatusCode::UNAVAILABLE &&
           status.error_message().find(words) != std::string::npos;
  };
  if (says("is not in peer certificate")) return untrusted(address.authority, "hostname mismatch");
  if (says("certificate verify failed") || says("CERTIFICATE_VERIFY_FAILED"))
    return untrusted(address.authority, "it has expired, or no trusted authority signed it");
  // A server that runs out of time as it drains cancels what is left.
  const bool dropped = status.error_code() == grpc::StatusCode::CANCELLED;
  Error error{dropped || is_a_proxys_hiccup(status) ? v1::CODE_UNAVAILABLE
                                                    : static_cast<v1::Code>(status.error_code()),
              status.error_message()};
  if (v1::GrpcError sent; sent.ParseFromString(status.error_details())) {
    for (const auto& detail : sent.details()) add_detail(error, detail.type_url(), detail.value());
  }
  return error;
}

grpc::ByteBuffer prepare(const Call& call, grpc::ClientContext& context) {
  if (!call.token.empty())
    context.AddMetadata("authorization", "Bearer " + std::string(call.token));
  const grpc::Slice bytes(call.request.data(), call.request.size());
  return {&bytes, 1};
}

std::string bytes_of(const grpc::ByteBuffer& message) {
  grpc::Slice bytes;
  return message.DumpToSingleSlice(&bytes).ok() ? std::string(bytes.begin(), bytes.end()) : "";
}

class GrpcTransport final : public Transport {
 public:
  explicit GrpcTransport(Address address) : address_(std::move(address)) {}

  Result<std::string> send(const Call& call) override {
    const Stub stub = current();
    grpc::ClientContext context;
    const std::stop_callback cancel(call.stop, [&] { context.TryCancel(); });
    context.set_deadline(std::chrono::system_clock::now() + call.timeout);
    const grpc::ByteBuffer request = prepare(call, context);
    grpc::ByteBuffer reply;
    const std::string method(call.method);
    const auto done = std::make_shared<std::promise<grpc::Status>>();
    stub->UnaryCall(&context, method, {}, &request, &reply,
                    [done](const grpc::Status& status) { done->set_value(status); });
    if (const grpc::Status status = done->get_future().get(); !status.ok())
      return failure(stub, error_of(status, address_));
    return bytes_of(reply);
  }

  Result<void> stream(const Call& call, const OnMessage& on_message) override {
    const Stub stub = current();
    grpc::CompletionQueue queue;
    grpc::ClientContext context;
    const std::stop_callback cancel(call.stop, [&] { context.TryCancel(); });
    const grpc::ByteBuffer request = prepare(call, context);
    const std::string method(call.method);
    const auto reader = stub->PrepareCall(&context, method, &queue);
    auto deadline = std::chrono::system_clock::now() + call.timeout;
    bool timed_out = false;
    // Waits for the one operation that is under way.
    const auto succeeded = [&] {
      void* tag = nullptr;
      bool ok = false;
      if (queue.AsyncNext(&tag, &ok, deadline) == grpc::CompletionQueue::GOT_EVENT) return ok;
      timed_out = true;
      context.TryCancel();
      queue.Next(&tag, &ok);
      return false;
    };
    reader->StartCall(this);
    if (succeeded()) {
      reader->WriteLast(request, {}, this);
      succeeded();
      for (grpc::ByteBuffer message; reader->Read(&message, this), succeeded();) {
        on_message(bytes_of(message));
        deadline = std::chrono::system_clock::now() + call.timeout + call.silence;
      }
    }
    grpc::Status status;
    reader->Finish(&status, this);
    succeeded();
    if (timed_out) return failure(stub, {v1::CODE_DEADLINE_EXCEEDED, "the stream stalled"});
    return status.ok() ? Result<void>() : failure(stub, error_of(status, address_));
  }

 private:
  Stub current() {
    const std::scoped_lock lock(mutex_);
    return stub_;
  }

  // gRPC would go on using a connection that has fallen silent, as one does when a phone changes
  // networks, and would fail calls unasked while it waits to reconnect. So the next call starts
  // afresh, unless it was the server that answered.
  tl::unexpected<Error> failure(const Stub& used, Error error) {
    const bool unanswered = error.code == v1::CODE_DEADLINE_EXCEEDED ||
                            error.code == v1::CODE_UNAVAILABLE ||
                            error.code == v1::CODE_FAILED_PRECONDITION;
    const std::scoped_lock lock(mutex_);
    if (unanswered && error.reason.empty() && stub_ == used) stub_ = stub_for(address_);
    return tl::unexpected(std::move(error));
  }

  Address address_;
  std::mutex mutex_;
  Stub stub_ = stub_for(address_);
};

}  // namespace

Result<std::unique_ptr<Transport>> open_grpc(const Address& address) {
  return std::make_unique<GrpcTransport>(address);
}

}  // namespace stonecutter::sdk
