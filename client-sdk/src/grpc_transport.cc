#include <future>

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "transports.h"

namespace stonecutter::sdk {
namespace {

std::shared_ptr<grpc::Channel> channel_to(const Address& address) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kLargestReply);
  // By default gRPC waits up to two minutes before it reconnects, and follows proxy variables.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1'000);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel("dns:///" + address.authority,
                                   grpc::InsecureChannelCredentials(), arguments);
}

Error error_of(const grpc::Status& status) {
  // A server that runs out of time as it drains cancels what is left. Nothing on this side does.
  const bool dropped = status.error_code() == grpc::StatusCode::CANCELLED;
  Error error{dropped ? v1::CODE_UNAVAILABLE : static_cast<v1::Code>(status.error_code()),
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
  explicit GrpcTransport(const Address& address) : stub_(channel_to(address)) {}

  Result<std::string> send(const Call& call) override {
    grpc::ClientContext context;
    context.set_deadline(std::chrono::system_clock::now() + call.timeout);
    const grpc::ByteBuffer request = prepare(call, context);
    grpc::ByteBuffer reply;
    const std::string method(call.method);
    const auto done = std::make_shared<std::promise<grpc::Status>>();
    stub_.UnaryCall(&context, method, {}, &request, &reply,
                    [done](const grpc::Status& status) { done->set_value(status); });
    if (const grpc::Status status = done->get_future().get(); !status.ok())
      return tl::unexpected(error_of(status));
    return bytes_of(reply);
  }

  Result<void> stream(const Call& call, const OnMessage& on_message) override {
    grpc::CompletionQueue queue;
    grpc::ClientContext context;
    const grpc::ByteBuffer request = prepare(call, context);
    const std::string method(call.method);
    const auto reader = stub_.PrepareCall(&context, method, &queue);
    bool timed_out = false;
    // Waits for the one operation that is under way.
    const auto succeeded = [&] {
      void* tag = nullptr;
      bool ok = false;
      if (queue.AsyncNext(&tag, &ok, std::chrono::system_clock::now() + call.timeout) ==
          grpc::CompletionQueue::GOT_EVENT)
        return ok;
      timed_out = true;
      context.TryCancel();
      queue.Next(&tag, &ok);
      return false;
    };
    reader->StartCall(this);
    if (succeeded()) {
      reader->WriteLast(request, {}, this);
      succeeded();
      for (grpc::ByteBuffer message; reader->Read(&message, this), succeeded();)
        on_message(bytes_of(message));
    }
    grpc::Status status;
    reader->Finish(&status, this);
    succeeded();
    if (timed_out) return tl::unexpected(Error{v1::CODE_DEADLINE_EXCEEDED, "the stream stalled"});
    return status.ok() ? Result<void>() : tl::unexpected(error_of(status));
  }

 private:
  grpc::GenericStub stub_;
};

}  // namespace

std::unique_ptr<Transport> open_grpc(const Address& address) {
  return std::make_unique<GrpcTransport>(address);
}

}  // namespace stonecutter::sdk
