#include "net/http/connect.h"

#include <absl/strings/ascii.h>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "evidence/encoding.h"
#include "net/http/query.h"
#include "service/api/reasons.h"
#include "wire/codec/json.h"

namespace stonecutter::net {
namespace {

using service::Encoding;
using service::Reason;
using service::Refusal;

unsigned http_status_of(v1::Code code) {
  switch (code) {
    case v1::CODE_INVALID_ARGUMENT:
    case v1::CODE_FAILED_PRECONDITION:
      return 400;
    case v1::CODE_UNAUTHENTICATED:
      return 401;
    case v1::CODE_PERMISSION_DENIED:
      return 403;
    case v1::CODE_NOT_FOUND:
      return 404;
    case v1::CODE_ALREADY_EXISTS:
    case v1::CODE_ABORTED:
      return 409;
    case v1::CODE_RESOURCE_EXHAUSTED:
      return 429;
    case v1::CODE_UNIMPLEMENTED:
      return 501;
    case v1::CODE_UNAVAILABLE:
      return 503;
    case v1::CODE_DEADLINE_EXCEEDED:
      return 504;
    default:
      return 500;
  }
}

std::string_view content_type(const service::Method& method, Encoding encoding) {
  if (method.stream)
    return encoding == Encoding::kJson ? "application/connect+json" : "application/connect+proto";
  return encoding == Encoding::kJson ? "application/json" : "application/proto";
}

std::optional<Encoding> encoding_of(const service::Method& method, const RequestHead& head) {
  const std::string type = head.is_get_or_head()
                               ? "application/" + query_parameter(head.query, "encoding")
                               : absl::AsciiStrToLower(std::string(head.content_type.substr(
                                     0, head.content_type.find_first_of("; "))));
  for (const Encoding encoding : {Encoding::kJson, Encoding::kBinary}) {
    if (type == content_type(method, encoding)) return encoding;
  }
  return std::nullopt;
}

std::optional<std::string> message_in(std::string_view query) {
  std::string message = query_parameter(query, "message");
  return query_parameter(query, "base64") == "1" ? evidence::from_base64url(message) : message;
}

std::string error_json(const Refusal& refusal) {
  using Json = nlohmann::ordered_json;
  const v1::ErrorDetail detail = service::detail_of(refusal);
  const Json packed{{"type", detail.GetTypeName()},
                    {"value", evidence::to_base64(detail.SerializeAsString())},
                    {"debug", Json::parse(wire::to_json(detail))}};
  const Json error{{"code", service::code_name(refusal)},
                   {"message", refusal.what()},
                   {"details", Json::array({packed})}};
  return error.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// In a stream, each message follows a byte of flags and its length in four.
constexpr std::size_t kEnvelopeSize = 5;
constexpr std::int64_t kEndOfStream = 2;

std::string envelope_for(std::size_t size, std::int64_t flags = 0) {
  return evidence::to_bytes({(flags << 32) + static_cast<std::int64_t>(size)})
      .substr(sizeof flags - kEnvelopeSize);
}

service::Task<> end_stream(service::Answer answer, service::SendBytes send) {
  const std::string end = answer ? "{}" : R"({"error":)" + error_json(answer.error()) + "}";
  co_await send(envelope_for(end.size(), kEndOfStream) + end);
}

service::Task<> stream_reply(const AnswerCall& answer_call, service::Call call, HttpClient* client,
                             service::SendBytes send) {
  service::Answer answer = tl::unexpected(Refusal(
      Reason::kMalformedRequest, "the body must be one uncompressed message in an envelope"));
  if (call.cut_short ||
      (call.request.size() >= kEnvelopeSize &&
       call.request.starts_with(envelope_for(call.request.size() - kEnvelopeSize)))) {
    call.request.erase(0, kEnvelopeSize);
    answer = co_await answer_call(std::move(call), [&](const std::string& message) {
      return send(envelope_for(message.size()) + message);
    });
    client->end_call();
  }
  co_await end_stream(std::move(answer), std::move(send));
}

bool is_compressed(std::string_view coding) {
  return !coding.empty() && !boost::iequals(coding, "identity");
}

Refusal no_compression() {
  return {Reason::kUnsupportedEncoding, "the only compression supported is identity"};
}

// A stream's errors travel in its body.
Response refuse_compressed_stream(const RequestHead& head, std::string_view type) {
  service::report_refused(no_compression(), "http", head.request_id);
  return {.content_type = type,
          .headers = {{"Connect-Accept-Encoding", "identity"}},
          .stream = std::bind_front(end_stream, service::Answer(tl::unexpected(no_compression())))};
}

}  // namespace

service::Task<Response> answer_connect(const AnswerCall& answer_call, const service::Method& method,
                                       const RequestHead& head, RequestBody body) {
  const bool get = head.is_get_or_head();
  if (head.verb != "POST" && (!get || method.has_side_effects())) {
    const std::string allowed = method.has_side_effects() ? "POST" : "GET, HEAD, POST";
    Response response = refuse(head, {Reason::kUnknownMethod, "this method takes " + allowed}, 405);
    response.headers.emplace_back("Allow", allowed);
    co_return response;
  }
  const auto encoding = encoding_of(method, head);
  if (!encoding) {
    const std::string types =
        fmt::format("content-type must be {}{} or {}", content_type(method, Encoding::kJson),
                    method.stream ? "" : " (curl --json)", content_type(method, Encoding::kBinary));
    co_return refuse(head,
                     {Reason::kUnsupportedEncoding,
                      get ? "add encoding=json or encoding=proto to the query" : types},
                     415);
  }
  const std::string compression =
      get ? query_parameter(head.query, "compression") : std::string(head.content_encoding);
  if (is_compressed(compression)) co_return refuse(head, no_compression());
  const std::string_view type = content_type(method, *encoding);
  if (method.stream && is_compressed(head.connect_content_encoding))
    co_return refuse_compressed_stream(head, type);
  auto request = get ? message_in(head.query) : std::move(body.bytes);
  if (!request)
    co_return refuse(head, {Reason::kMalformedRequest, "the query's message is not base64url"});

  service::Call call{&method, head.credentials(), *encoding, std::move(*request), body.cut_short,
                     "http",  head.request_id};
  HttpClient* client = head.client;
  call.watch_client = [client](std::function<void()> on_gone) {
    client->watch(std::move(on_gone));
  };
  call.stop_waiting_for_reader = [client] { client->stop_waiting_for_reader(); };
  if (method.stream) {
    co_return Response{
        .content_type = type,
        .stream = std::bind_front(stream_reply, std::cref(answer_call), std::move(call), client)};
  }
  service::Answer answer = co_await answer_call(std::move(call), nullptr);
  client->end_call();
  co_return answer ? Response{200, type, std::move(*answer)} : error_response(answer.error());
}

Response error_response(const Refusal& refusal, unsigned status) {
  const v1::Code code = service::code_of(refusal);
  Response response{status != 0 ? status : http_status_of(code), "application/json",
                    error_json(refusal)};
  if (const auto delay = std::chrono::ceil<std::chrono::seconds>(refusal.retry_delay()).count();
      delay > 0) {
    response.headers.emplace_back("Retry-After", std::to_string(delay));
  }
  if (code == v1::CODE_UNAUTHENTICATED) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

Response refuse(const RequestHead& head, const Refusal& refusal, unsigned status) {
  service::report_refused(refusal, "http", head.request_id);
  return error_response(refusal, status);
}

}  // namespace stonecutter::net
