#include "net/grpc/reactor.h"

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

class Reactor final : public grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>,
                      public Watchdog::Wait {
 public:
  Reactor(grpc::CallbackServerContext& context, const FoundMethod& method, Site& site,
          Watchdog& watchdog)
      : context_(&context),
        method_(method.value_or(nullptr)),
        site_(&site),
        watchdog_(&watchdog),
        request_id_(telemetry::request_id_from(header("x-request-id"))) {
    context.AddInitialMetadata("x-request-id", request_id_);
    if (!method) {
      refuse(method.error());
      return;
    }
    StartRead(&message_);
    watchdog.watch(*this);
  }

  void OnReadDone(bool ok) override {
    if (!watchdog_->release(*this)) return;
    arrived_ = true;
    if (ok) {
      spawn(site_->loops.next(), respond());
    } else {
      refuse({service::Reason::kMalformedRequest, "the call ended before its request was whole"});
    }
  }

  void OnWriteDone(bool ok) override {
    written_ = watchdog_->release(*this) && ok;
    std::exchange(resume_, nullptr)();
  }

  void OnDone() override {
    watchdog_->release(*this);
    delete this;
  }

  void on_overdue() override {
    if (arrived_) {
      context_->TryCancel();
    } else {
      refuse(too_slow(*site_));
    }
  }

 private:
  [[nodiscard]] std::string_view header(const char* name) const {
    const auto& headers = context_->client_metadata();
    const auto found = headers.find(name);
    return found != headers.end() ? std::string_view(found->second.data(), found->second.size())
                                  : "";
  }

  [[nodiscard]] std::string address() const {
    std::string forwarded_for;
    for (auto [at, end] = context_->client_metadata().equal_range("x-forwarded-for"); at != end;
         ++at)
      forwarded_for.append(",").append(at->second.data(), at->second.size());
    return site_->addresses.of(peer_address(context_->peer()), forwarded_for);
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
    service::Api& api = *site_->lifecycle.api();
    const service::Answer answer = co_await api.answer(
        take_call(api), [this](const std::string& bytes) { return send(bytes); });
    if (answer && !method_->stream) {
      prepare(*answer);
      StartWriteAndFinish(&message_, {}, grpc::Status::OK);
    } else {
      Finish(answer ? grpc::Status::OK : status_of(answer.error()));
    }
  }

  service::Task<bool> send(const std::string& bytes) {
    prepare(bytes);
    co_await service::suspend([this](service::Resume resume) {
      resume_ = std::move(resume);
      StartWrite(&message_);
    });
    message_.Clear();
    co_return written_;
  }

  // A reader that stalls must not keep its message, or its place, for ever.
  void prepare(const std::string& bytes) {
    const grpc::Slice slice(bytes);
    ByteBuffer(&slice, 1).Swap(&message_);
    watchdog_->watch(*this);
  }

  void refuse(const service::Refusal& refusal) {
    service::report_refused(refusal, "grpc", request_id_);
    Finish(status_of(refusal));
  }

  grpc::CallbackServerContext* context_;
  const service::Method* method_;
  Site* site_;
  Watchdog* watchdog_;
  std::string request_id_;
  ByteBuffer message_;  // The request, and then each reply.
  service::Resume resume_;
  bool arrived_ = false;
  bool written_ = false;
};

}  // namespace

grpc::ServerBidiReactor<ByteBuffer, ByteBuffer>* start_call(grpc::CallbackServerContext& context,
                                                            const FoundMethod& method, Site& site,
                                                            Watchdog& watchdog) {
  return new Reactor(context, method, site, watchdog);
}

}  // namespace stonecutter::net
