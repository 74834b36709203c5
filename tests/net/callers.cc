#include "net/callers.h"

#include <array>
#include <regex>

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <openssl/ssl.h>

namespace stonecutter::test {
namespace {

std::string address_of(const std::string& url) { return url.substr(url.find("//") + 2); }

std::string outcome_of(const grpc::Status& status) {
  if (status.ok()) return "ok";
  v1::GrpcError error;
  v1::ErrorDetail detail;
  error.ParseFromString(status.error_details());
  if (error.details_size() == 1 && error.details(0).UnpackTo(&detail)) return detail.reason();
  return v1::Code_Name(static_cast<v1::Code>(status.error_code()));
}

OddReply call_over_grpc(const std::string& url, const OddCall& call) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  if (call.before_reading) {
    arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 8);
  }
  grpc::GenericStub stub(grpc::CreateCustomChannel(
      "ipv4:" + address_of(url),
      call.authority.empty() ? grpc::InsecureChannelCredentials()
                             : grpc::SslCredentials({contents_of(call.authority)}),
      arguments));
  grpc::CompletionQueue queue;
  const auto wait = [&] {
    void* tag = nullptr;
    bool done = false;
    queue.Next(&tag, &done);
  };
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(1));
  if (call.gzip) context.set_compression_algorithm(GRPC_COMPRESS_GZIP);
  for (const auto& [name, value] : call.headers) context.AddMetadata(name, value);

  const auto stream = stub.PrepareCall(&context, call.method, &queue);
  stream->StartCall(&queue);
  wait();
  if (!call.withhold_request) {
    const grpc::Slice request(call.request);
    stream->WriteLast(grpc::ByteBuffer(&request, 1), {}, &queue);
    wait();
  }
  grpc::ByteBuffer reply;
  if (call.before_reading) call.before_reading();
  stream->Read(&reply, &queue);
  wait();
  grpc::Status status;
  stream->Finish(&status, &queue);
  wait();
  const auto& headers = context.GetServerInitialMetadata();
  const auto id = headers.find("x-request-id");
  return {outcome_of(status), status.error_message(),
          id != headers.end() ? std::string(id->second.begin(), id->second.end()) : ""};
}

std::string first_match(const std::string& text, const char* pattern) {
  std::smatch match;
  return std::regex_search(text, match, std::regex(pattern)) ? match[1].str() : "";
}

OddReply call_over_http(const std::string& url, const OddCall& call) {
  std::string request = "POST " + call.method +
                        " HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: 2\r\n";
  if (call.gzip) request += "Content-Encoding: gzip\r\n";
  for (const auto& [name, value] : call.headers) request += name + ": " + value + "\r\n";
  request += call.withhold_request ? "\r\n" : "Connection: close\r\n\r\n{}";
  const std::string reply = call.authority.empty() ? RawHttp(url).send(request).reply()
                                                   : ask_over_tls(url, call.authority, request);
  if (reply.empty()) return {"CODE_UNAVAILABLE"};
  return {reply.starts_with("HTTP/1.1 200") ? "ok" : first_match(reply, R"re("reason":"(\w+))re"),
          first_match(reply, R"re("message":"([^"]+))re"),
          first_match(reply, R"(X-Request-Id: (\S+))")};
}

}  // namespace

OddReply call_oddly(const std::string& url, const OddCall& call) {
  return url.starts_with("grpc") ? call_over_grpc(url, call) : call_over_http(url, call);
}

std::string ask_over_tls(const std::string& url, const std::string& authority,
                         const std::string& request, int highest_version) {
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  SSL_CTX_load_verify_file(context.get(), authority.c_str());
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  // So that an old version is refused by the server, not by this side.
  SSL_CTX_set_security_level(context.get(), 0);
  SSL_CTX_set_min_proto_version(context.get(), TLS1_VERSION);
  SSL_CTX_set_max_proto_version(context.get(), highest_version);
  const std::shared_ptr<BIO> connection(BIO_new_ssl_connect(context.get()), BIO_free_all);
  BIO_set_conn_hostname(connection.get(), address_of(url).c_str());
  if (BIO_write(connection.get(), request.data(), static_cast<int>(request.size())) <= 0) return {};
  std::string reply;
  std::array<char, 4'096> block{};
  for (std::size_t size = 0; BIO_read_ex(connection.get(), block.data(), block.size(), &size) == 1;)
    reply.append(block.data(), size);
  return reply;
}

std::string get(const std::string& target, const std::string& headers) {
  return "GET " + target + " HTTP/1.1\r\n" + headers + "\r\n";
}

std::string fetch(const std::string& url, const std::string& target, const std::string& headers) {
  return RawHttp(url).send(get(target, headers)).reply();
}

}  // namespace stonecutter::test
