#include "net/grpc/call.h"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/grpcpp.h>

#include "net/reading_allowance.h"
#include "service/api/reasons.h"
#include "telemetry/call_report.h"

namespace stonecutter::net {
namespace {

using grpc::ByteBuffer;

// gRPC does not say whether a write is waiting for its reader. One that takes this long is.
constexpr std::chrono::milliseconds kPromptWrite{100};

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
    // It must be asked for before the method is known. gRPC waits for it in any case.
    context_.AsyncNotifyWhenDone(static_cast<QueueThread::Event*>(&done_));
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
    ++holds_;  // For `done_`, which comes only to a call that has begun.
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
    setting_.watchdog.watch(*this, std::chrono::steady_clock::now() + setting_.server.patience);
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
    writing_ = false;
    end_send(setting_.watchdog.release(*this) && ok);
    if (status_) stream_.Finish(*status_, finish_.tag());
  }

  void on_done(bool) {
    gone_ = context_.IsCancelled();
    if (gone_) report_gone();
  }

  void on_finished(bool) { setting_.watchdog.release(*this); }

  [[nodiscard]] std::string_view header(const char* name) const {
    const auto& headers = context_.client_metadata();
    const auto found = headers.find(name);
    return found != headers.end() ? std::string_view(found->second.data(), found->second.size())
                                  : "";
  }

  // Any thread may call it, until the answer.
  void post(void (GrpcCall::*job)()) {
    ++holds_;
    boost::asio::post(setting_.thread.executor(), [this, job] {
      (this->*job)();
      let_go();
    });
  }

  void watch_client(std::function<void()> on_gone) {
    on_gone_ = std::move(on_gone);
    if (gone_) post(&GrpcCall::report_gone);
  }

  void report_gone() {
    if (on_gone_) std::exchange(on_gone_, nullptr)();
  }

  void stop_waiting_for_reader() {
    if (!std::exchange(impatient_, true) && writing_) give_up_unless_prompt();
  }

  void give_up_unless_prompt() {
    ++holds_;
    auto timer =
        std::make_shared<boost::asio::steady_timer>(setting_.thread.executor(), kPromptWrite);
    timer->async_wait([this, timer, write = writes_](boost::system::error_code) {
      if (write == writes_) end_send(false);
      let_go();
    });
  }

  [[nodiscard]] std::string find_address() const {
    std::string forwarded_for;
    for (auto [at, end] = context_.client_metadata().equal_range("x-forwarded-for"); at != end;
         ++at)
      forwarded_for.append(",").append(at->second.data(), at->second.size());
    const std::string peer = context_.peer();
    // Most are written already as they are counted.
    if (constexpr std::string_view kIpv4 = "ipv4:";
        forwarded_for.empty() && peer.starts_with(kIpv4))
      return peer.substr(kIpv4.size(), peer.rfind(':') - kIpv4.size());
    return setting_.server.addresses.of(peer_address(peer), forwarded_for);
  }

  service::Call take_call(const service::Api& api) {
    address_ = find_address();
    service::Call call{
        .method = method_,
        .credentials = {std::string(header("authorization")), [this] { return address_; }},
        .protocol = "grpc",
        .request_id = request_id_,
        .watch_client = [this](std::function<void()> on_gone) { watch_client(std::move(on_gone)); },
        .stop_waiting_for_reader = [this] { post(&GrpcCall::stop_waiting_for_reader); }};
    call.cut_short =
        message_.Length() > service::kRequestLimit &&
        message_.Length() > api.request_limit(*method_, call.credentials.authorization);
    if (grpc::Slice bytes; !call.cut_short && message_.DumpToSingleSlice(&bytes).ok())
      call.request.assign(bytes.begin(), bytes.end());
    message_.Clear();
    return call;
  }

  service::Task<> respond() {
    const Lifecycle& lifecycle = setting_.server.lifecycle;
    const service::Answer answer = co_await lifecycle.answer()(
        take_call(*lifecycle.api()), [this](const std::string& bytes) { return send(bytes); });
    on_gone_ = nullptr;
    if (answer && !method_->stream) {
      prepare(*answer);
      stream_.WriteAndFinish(message_, {}, grpc::Status::OK, finish_.tag());
    } else {
      status_ = answer ? grpc::Status::OK : status_of(answer.error());
      // Otherwise it follows the message that was given up.
      if (!writing_) stream_.Finish(*status_, finish_.tag());
    }
    let_go();
  }

  service::Task<bool> send(const std::string& bytes) {
    if (writing_) co_return false;
    prepare(bytes);
    co_await service::suspend([this](service::Resume resume) {
      resume_ = std::move(resume);
      writing_ = true;
      ++writes_;
      stream_.Write(message_, write_.tag());
      if (impatient_) give_up_unless_prompt();
    });
    message_.Clear();
    co_return written_;
  }

  void end_send(bool written) {
    if (!resume_) return;
    written_ = written;
    std::exchange(resume_, nullptr)();
  }

  // A reader that stalls must not keep its message, or its place, for ever.
  void prepare(const std::string& bytes) {
    const grpc::Slice slice(bytes);
    ByteBuffer(&slice, 1).Swap(&message_);
    allowance_.begin_message();
    allowance_.count(bytes.size());
    setting_.watchdog.watch(*this, allowance_.deadline());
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
  Step done_{*this, &GrpcCall::on_done};

  const service::Method* method_ = nullptr;
  std::string request_id_;
  std::string address_;
  ByteBuffer message_;  // The request, and then each reply.
  service::Resume resume_;
  ReadingAllowance allowance_{setting_.server.patience};
  std::optional<grpc::Status> status_;
  std::function<void()> on_gone_;
  std::uint64_t writes_ = 0;
  bool arrived_ = false;
  bool gone_ = false;
  bool impatient_ = false;
  bool writing_ = false;
  bool written_ = false;
};

}  // namespace

void await_call(const CallSetting& setting) { new GrpcCall(setting); }

}  // namespace stonecutter::net
