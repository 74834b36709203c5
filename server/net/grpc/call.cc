#include "net/grpc/call.h"

#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/grpcpp.h>

#include "service/api/reasons.h"
#include "telemetry/call_report.h"

namespace stonecutter::net {
namespace {

using grpc::ByteBuffer;

grpc::Status status_of(const service::Refusal& refusal) {
  v1::GrpcError error;
  error.set_code(service::code_of(refusal));
  error.set_message(refusal.what());
  error.add_details()->PackFrom(service::detail_of(refusal));
  return {static_cast<grpc::StatusCode>(error.code()), error.message(), error.SerializeAsString()};
}

// gRPC names a peer "ipv4:192.0.2.1:5000" or "ipv6:%5B2001:db8::1%5D:5000".
boost::asio::ip::address peer_address(std::string_view peer) {
  peer.remove_prefix(peer.find(':') + 1);
  if (peer.starts_with("%5B")) peer = peer.substr(3, peer.find("%5D") - 3);
  return address_in(peer);
}

// It deletes itself when gRPC has reported on all that it was asked.
class GrpcCall final : public Watchdog::Wait {
 public:
  explicit GrpcCall(const CallSetting& setting) : setting_(setting) {
    auto* queue = setting.thread.queue();
    setting.service.RequestCall(&context_, &stream_, queue, queue, begun_.tag());
  }

  void on_overdue() override {
    if (arrived_) {
      context_.TryCancel();
    } else {
      refuse(too_slow(setting_.server));
    }
  }

 private:
  // One thing that is asked of gRPC.
  class Step final : public QueueThread::Event {
   public:
    Step(GrpcCall& call, void (GrpcCall::*then)(bool)) : call_(&call), then_(then) {}

    void* tag() {
      ++call_->holds_;
      return static_cast<Event*>(this);
    }

    void happen(bool ok) override {
      (call_->*then_)(ok);
      call_->let_go();
    }

   private:
    GrpcCall* call_;
    void (GrpcCall::*then_)(bool);
  };

  void let_go() {
    if (--holds_ == 0) delete this;
  }

  void on_begun(bool ok) {
    if (!ok) return;
    await_call(setting_);
    request_id_ = telemetry::request_id_from(header("x-request-id"));
    context_.AddInitialMetadata("x-request-id", request_id_);
    const FoundMethod method =
        find_method(setting_.server.lifecycle.api(), context_.method(), setting_.audience);
    if (!method) {
      refuse(method.error());
      return;
    }
    method_ = *method;
    stream_.Read(&message_, read_.tag());
    setting_.watchdog.watch(*this);
  }

  void on_read(bool ok) {
    if (!setting_.watchdog.release(*this)) return;
    arrived_ = true;
    if (ok) {
      ++holds_;
      spawn(setting_.thread.executor(), respond());
    } else {
      refuse({service::Reason::kMalformedRequest, "the call ended before its request was whole"});
    }
  }

  void on_written(bool ok) {
    written_ = setting_.watchdog.release(*this) && ok;
    std::exchange(resume_, nullptr)();
  }

  void on_finished(bool) { setting_.watchdog.release(*this); }

  [[nodiscard]] std::string_view header(const char* name) const {
    const auto& headers = context_.client_metadata();
    const auto found = headers.find(name);
    return found != headers.end() ? std::string_view(found->second.data(), found->second.size())
                                  : "";
  }

  [[nodiscard]] std::string address() const {
    std::string forwarded_for;
    for (auto [at, end] = context_.client_metadata().equal_range("x-forwarded-for"); at != end;
         ++at)
      forwarded_for.append(",").append(at->second.data(), at->second.size());
    return setting_.server.addresses.of(peer_address(context_.peer()), forwarded_for);
  }

  service::Call take_call(const service::Api& api) {
    service::Call call{
        .method = method_,
        .credentials = {std::string(header("authorization")), [this] { return address(); }},
        .protocol = "grpc",
        .request_id = request_id_};
    call.cut_short =
        message_.Length() > service::kRequestLimit &&
        message_.Length() > api.request_limit(*method_, call.credentials.authorization);
    if (grpc::Slice bytes; !call.cut_short && message_.DumpToSingleSlice(&bytes).ok())
      call.request.assign(bytes.begin(), bytes.end());
    message_.Clear();
    return call;
  }

  service::Task<> respond() {
    service::Api& api = *setting_.server.lifecycle.api();
    const service::Answer answer = co_await api.answer(
        take_call(api), [this](const std::string& bytes) { return send(bytes); });
    if (answer && !method_->stream) {
      prepare(*answer);
      stream_.WriteAndFinish(message_, {}, grpc::Status::OK, finish_.tag());
    } else {
      stream_.Finish(answer ? grpc::Status::OK : status_of(answer.error()), finish_.tag());
    }
    let_go();
  }

  service::Task<bool> send(const std::string& bytes) {
    prepare(bytes);
    co_await service::suspend([this](service::Resume resume) {
      resume_ = std::move(resume);
      stream_.Write(message_, write_.tag());
    });
    message_.Clear();
    co_return written_;
  }

  // A reader that stalls must not keep its message, or its place, for ever.
  void prepare(const std::string& bytes) {
    const grpc::Slice slice(bytes);
    ByteBuffer(&slice, 1).Swap(&message_);
    setting_.watchdog.watch(*this);
  }

  void refuse(const service::Refusal& refusal) {
    service::report_refused(refusal, "grpc", request_id_);
    stream_.Finish(status_of(refusal), finish_.tag());
  }

  CallSetting setting_;
  QueueThread::User user_{setting_.thread};
  grpc::GenericServerContext context_;
  grpc::GenericServerAsyncReaderWriter stream_{&context_};
  std::atomic<int> holds_ = 0;
  Step begun_{*this, &GrpcCall::on_begun};
  Step read_{*this, &GrpcCall::on_read};
  Step write_{*this, &GrpcCall::on_written};
  Step finish_{*this, &GrpcCall::on_finished};

  const service::Method* method_ = nullptr;
  std::string request_id_;
  ByteBuffer message_;  // The request, and then each reply.
  service::Resume resume_;
  bool arrived_ = false;
  bool written_ = false;
};

}  // namespace

void await_call(const CallSetting& setting) { new GrpcCall(setting); }

}  // namespace stonecutter::net
