#pragma once

#include <optional>

#include "net/bare_server.h"
#include "net/grpc/grpc_server.h"
#include "net/http/http_server.h"
#include "support/certificates.h"
#include "support/test_server.h"

namespace stonecutter::test {

// Both ports, whose calls are answered by a test's own coroutine, which sees all of a `Call`.
class ScriptedServer {
 public:
  static constexpr const char* kUnary = "/stonecutter.v1.LeaderboardService/ListBoards";
  static constexpr const char* kStream = "/stonecutter.v1.LeaderboardService/ExportBoard";

  ScriptedServer(net::AnswerCall answer, bool tls,
                 std::chrono::milliseconds patience = std::chrono::minutes(10))
      : bare_(patience) {
    if (tls) {
      const CertificateFiles files = make_certificates(folder_);
      bare_.context.certificate = std::make_unique<net::Certificate>(files.certificate, files.key);
      authority_ = files.authority;
    }
    bare_.api.add(service::Access::kAnyone, *this, &ScriptedServer::unary);
    bare_.api.add(service::Access::kAnyone, *this, &ScriptedServer::stream);
    bare_.context.lifecycle.open(bare_.api, [] { return true; }, std::move(answer));
    http_.emplace(bare_.context, bare_.listen(tls ? "https" : "http", http_url_));
    grpc_.emplace(bare_.context, bare_.listen(tls ? "grpcs" : "grpc", grpc_url_));
  }

  ~ScriptedServer() {
    http_->drain(std::chrono::steady_clock::now());
    grpc_->drain(std::chrono::steady_clock::now());
    bare_.context.loops.join();
  }

  // Ends gRPC's calls that have stalled.
  void tend() { grpc_->tend(); }

  [[nodiscard]] const std::string& url(Protocol protocol) const {
    return protocol == Protocol::kGrpc ? grpc_url_ : http_url_;
  }
  [[nodiscard]] std::unique_ptr<Transport> transport(Protocol protocol) const {
    return ok(open_transport(url(protocol), {.ca_file = authority_}));
  }

 private:
  // These only put the two methods in the table.
  service::Task<v1::ListBoardsResponse> unary(const service::Caller&,
                                              const v1::ListBoardsRequest&) {
    co_return v1::ListBoardsResponse();
  }
  service::Task<> stream(const service::Caller&, const v1::ExportBoardRequest&,
                         const service::Send&) {
    co_return;
  }

  TempFolder folder_;
  std::string authority_;
  BareServer bare_;
  std::string http_url_;
  std::string grpc_url_;
  std::optional<net::HttpServer> http_;
  std::optional<net::GrpcServer> grpc_;
};

}  // namespace stonecutter::test
