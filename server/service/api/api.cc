#include "service/api/api.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/core.h>
#include <google/protobuf/descriptor.pb.h>

#include "service/api/bulk_work.h"
#include "service/api/reasons.h"
#include "service/views/keyring.h"
#include "stonecutter/v1/admin_service.pb.h"
#include "telemetry/call_report.h"
#include "wire/codec/binary.h"
#include "wire/codec/json.h"

namespace stonecutter::service {
namespace {

const google::protobuf::MethodDescriptor& method_taking(
    const google::protobuf::Descriptor& request) {
  // Only AdminService has its messages in files apart.
  const auto& file = request.file()->service_count() > 0 ? *request.file()
                                                         : *v1::BackupRequest::descriptor()->file();
  for (int s = 0; s < file.service_count(); ++s) {
    for (int m = 0; m < file.service(s)->method_count(); ++m) {
      if (file.service(s)->method(m)->input_type() == &request) return *file.service(s)->method(m);
    }
  }
  throw std::logic_error(fmt::format("no method takes {}", request.full_name()));
}

std::unique_ptr<Method::Message> decode(const Call& call) {
  const std::size_t limit = call.method->request_limit;
  if (call.cut_short || call.request.size() > limit) {
    throw Refusal(Reason::kRequestTooLarge,
                  fmt::format("the request is larger than this method's limit of {} bytes", limit));
  }
  std::unique_ptr<Method::Message> request(call.method->request_prototype->New());
  rules::Check fault;
  if (call.encoding == Encoding::kBinary) {
    fault = wire::read_binary(call.request, *request);
  } else if (!call.request.empty()) {
    fault = wire::read_json_request(call.request, *request);
  }
  if (!fault) return request;
  throw Refusal(fault->field.empty() ? Reason::kMalformedRequest : Reason::kInvalidField, *fault);
}

std::string encode(const Call& call, const Method::Message& reply) {
  return call.encoding == Encoding::kJson ? wire::to_json(reply) : reply.SerializeAsString();
}

Task<std::string> encode_when_done(const Call& call, Task<std::unique_ptr<Method::Message>> reply) {
  co_return encode(call, *co_await std::move(reply));
}

void note(telemetry::CallReport& report, const Refusal& refusal, std::string cause = {}) {
  report.fail(code_name(refusal), detail_of(refusal).reason(), std::move(cause));
}

}  // namespace

std::string code_name(const Refusal& refusal) {
  return boost::to_lower_copy(v1::Code_Name(code_of(refusal)).substr(sizeof "CODE"));
}

void report_refused(const Refusal& refusal, std::string_view protocol,
                    std::string_view request_id) {
  telemetry::CallReport report({"none", protocol, request_id});
  note(report, refusal);
}

bool Method::has_side_effects() const {
  return descriptor->options().idempotency_level() !=
         google::protobuf::MethodOptions::NO_SIDE_EFFECTS;
}

Api::Api(Authorizer& authorizer, const Keyring& keys, BulkWork& bulk)
    : authorizer_(&authorizer), keys_(&keys), bulk_(&bulk) {}

Method& Api::add(Method method) {
  method.descriptor = &method_taking(*method.request_prototype->GetDescriptor());
  method.name =
      fmt::format("{}/{}", method.descriptor->service()->name(), method.descriptor->name());
  std::string path =
      fmt::format("/{}/{}", method.descriptor->service()->full_name(), method.descriptor->name());
  return methods_.emplace(std::move(path), std::move(method)).first->second;
}

std::size_t Api::request_limit(const Method& method, std::string_view authorization) const {
  return authorizer_->is_admin(authorization) ? method.request_limit : kRequestLimit;
}

std::string Api::key_set() const { return keys_->published(); }

Task<> Api::send_message(const Caller& caller, const SendBytes& send, std::string bytes) {
  if (stopping_) throw shutting_down();
  caller.interruption->check();
  if (co_await send(std::move(bytes))) co_return;
  caller.interruption->check();
  throw Refusal(Reason::kRequestTimeout, "the stream was not being read");
}

// An import, and the reply to it, would take the network's thread too long to read and write.
Task<std::string> Api::serve(const Call& call, const Caller& caller, const SendBytes& send) {
  const Method& method = *call.method;
  const bool is_large = call.request.size() > kRequestLimit;
  const auto request =
      is_large ? co_await bulk_->compute(caller, [&] { return decode(call); }) : decode(call);
  if (method.stream) {
    co_await method.stream(caller, *request, [&](const Method::Message& part) {
      return send_message(caller, send, encode(call, part));
    });
    co_return std::string();
  }
  if (method.is_bulk)
    co_return co_await bulk_->run(caller, encode_when_done(call, method.handle(caller, *request)));
  const auto reply = co_await method.handle(caller, *request);
  co_return is_large ? co_await bulk_->compute(caller, [&] { return encode(call, *reply); })
                     : encode(call, *reply);
}

Task<Answer> Api::answer(Call call, SendBytes send) {
  telemetry::CallReport report({call.method->name, call.protocol, call.request_id,
                                call.method->stream != nullptr, call.credentials.address});
  try {
    Interruption interruption(call.watch_client, call.stop_waiting_for_reader);
    const Source source{std::hash<std::string>()(call.credentials.address())};
    const Shares::Place place(call.method->stream ? streams_ : calls_, source, interruption);
    Caller caller = authorizer_->admit(call.method->access, call.credentials);
    caller.source = source;
    caller.interruption = &interruption;
    if (caller.player != kNoId)
      report.set_player([id = caller.player] { return evidence::format_id(id); });
    co_return co_await serve(call, caller, send);
  } catch (const Refusal& refusal) {
    note(report, refusal);
    co_return tl::unexpected(refusal);
  } catch (const rules::GameFailure& failure) {
    const Refusal refusal(failure);
    note(report, refusal, failure.detail());
    co_return tl::unexpected(refusal);
  } catch (const std::exception& error) {
    const Refusal refusal(Reason::kInternal, "the server failed; its log says why");
    note(report, refusal, error.what());
    co_return tl::unexpected(refusal);
  }
}

}  // namespace stonecutter::service
