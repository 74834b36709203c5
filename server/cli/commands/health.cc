#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "cli/commands/command.h"
#include "cli/serve/server.h"
#include "cli/support/remote.h"
#include "net/http/probe.h"
#include "wire/text_file.h"

namespace stonecutter::cli {
namespace {

// Where a server with this environment listens. The operators' port has room even in a crowd.
std::string local_address() {
  for (const char* variable : {"STONECUTTER_OPS", "STONECUTTER_HTTP"}) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread exists
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return value;
  }
  return ServerOptions().http;
}

class Health final : public Command {
 public:
  std::vector<Flag> flags() override {
    return {
        text_flag("--server", "URL", url_,
                  "By default STONECUTTER_OPS, STONECUTTER_HTTP or 127.0.0.1:8080"),
        text_flag(
            "--ca-file", "PATH", trust_.ca_file,
            "The authorities to trust for grpcs://, as PEM. An HTTPS certificate is not checked"),
        number_flag("--timeout", timeout_seconds_, 1, 3'600, "Seconds to wait for the answer")};
  }

  void run() override {
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    const std::string server = url_.empty() ? local_address() : url_;
    if (!trust_.ca_file.empty() && !server.starts_with("grpc"))
      throw UsageError("--ca-file is for a grpcs:// server; an HTTPS certificate is not checked");
    try {
      server.starts_with("grpc") ? check_grpc(server) : check_http(server);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(server + " is not ready: " + error.what());
    }
    std::cout << "ok\n";
  }

 private:
  void check_http(std::string address) const {
    const std::chrono::seconds timeout(timeout_seconds_);
    const bool tls = address.starts_with("https://");
    const bool named = tls || address.starts_with("http://");
    if (named) address.erase(0, address.find("//") + 2);
    while (address.ends_with('/')) address.pop_back();
    const std::string prefix = address.substr(std::min(address.find('/'), address.size()));
    // This sends nothing. It refuses a path that the other commands would.
    if (!prefix.empty()) must(open_transport("http://" + address));
    address.resize(address.size() - prefix.size());
    if (named && (address.ends_with(']') || address.find(':') == std::string::npos))
      address += tls ? ":443" : ":80";
    net::ProbeReply reply = net::ask_readiness(address, prefix, tls, timeout);
    // That is how a port with TLS answers a request without.
    if (!named && reply.status == 400) reply = net::ask_readiness(address, prefix, true, timeout);
    if (reply.status == 200) return;
    if (reply.status == 404 && !prefix.empty()) {
      throw std::runtime_error("it answered with status 404; is there a proxy that takes " +
                               prefix + " off the path?");
    }
    throw std::runtime_error(reply.status == 503 && reply.body.ends_with('\n')
                                 ? wire::excerpt(reply.body.substr(0, reply.body.size() - 1))
                                 : "it answered with status " + std::to_string(reply.status));
  }

  void check_grpc(const std::string& url) const {
    constexpr std::string_view kServing = "\x08\x01";
    const Call check{
        "/grpc.health.v1.Health/Check", {}, {}, std::chrono::seconds(timeout_seconds_)};
    if (must(must(open_transport(url, trust_))->send(check)) != kServing)
      throw std::runtime_error("its health service says so");
  }

  std::string url_;
  Trust trust_;
  int timeout_seconds_ = 3;
};

}  // namespace

std::unique_ptr<Command> health() { return std::make_unique<Health>(); }

}  // namespace stonecutter::cli
