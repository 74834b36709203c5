#include "support/test_server.h"

#include <fstream>

#include <unistd.h>

#include "service/ports/setup_writes.h"
#include "store/sqlite/schema.h"
#include "support/process.h"

namespace stonecutter::test {
namespace {

Options one_attempt() {
  constexpr std::chrono::minutes kAmple{5};
  return {.deadline = kAmple, .attempt_timeout = kAmple, .max_attempts = 1};
}

// Making an RSA key takes longer than most tests do, so one is kept beside the programs.
std::string shared_signing_key() {
  const std::string file = built("test_signing_key.der");
  if (!std::filesystem::exists(file)) {
    // Another test may be doing the same.
    const std::string draft = file + std::to_string(getpid());
    std::ofstream(draft, std::ios::binary) << evidence::SigningKey::generate();
    std::filesystem::rename(draft, file);
  }
  return contents_of(file);
}

void begin_with_signing_key(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  store::open_database(folder / store::kDatabaseFile, store::sqlite_migrations())
      .run("INSERT INTO keys VALUES (1, ?1, ?2)", service::KeyPurpose::kEvidence,
           store::Blob{shared_signing_key()});
}

}  // namespace

TestServer::TestServer(const std::function<void(cli::ServerOptions&)>& configure) {
  options_.data_dir = folder_ / "data";
  options_.http = options_.grpc = "127.0.0.1:0";
  options_.threads = 2;
  options_.service.generator = false;
  options_.service.rate_limit = false;
  if (configure) configure(options_);
  const bool has_key_files =
      !options_.signing_key_files.empty() || !options_.token_key_files.empty();
  if (!has_key_files && options_.database.empty() && !std::filesystem::exists(options_.data_dir))
    begin_with_signing_key(options_.data_dir);
  restart();
}

void TestServer::restart(const std::function<void()>& while_stopped) {
  server_.reset();
  if (while_stopped) while_stopped();
  server_.emplace(options_, clock_);
}

void TestServer::stock(v1::Game game, int count) const {
  v1::ImportLevelsRequest request;
  for (int i = 0; i < count; ++i) *request.add_levels() = easy_level(game, i);
  ok(admin<v1::ImportLevelsResponse>("ImportLevels", request));
}

std::vector<v1::Level> TestServer::catalogue(v1::Game game) const {
  std::vector<v1::Level> levels;
  v1::ExportLevelsRequest request;
  request.set_game(game);
  do {
    const auto page = ok(admin<v1::ExportLevelsResponse>("ExportLevels", request));
    levels.insert(levels.end(), page.levels().begin(), page.levels().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return levels;
}

v1::GetCatalogueStatsResponse TestServer::catalogue_stats() const {
  return ok(
      admin<v1::GetCatalogueStatsResponse>("GetCatalogueStats", v1::GetCatalogueStatsRequest()));
}

v1::Move TestServer::win(const v1::Level& level) const {
  store::SqliteConnection database(options_.data_dir + "/stonecutter.db",
                                   store::SqliteConnection::Access::kRead);
  v1::Level stored;
  stored.ParseFromString(
      database.value<std::string>("SELECT message FROM levels WHERE id = ?", level.id()));
  return stored.solution();
}

Result<std::string> TestServer::raw_reply(Protocol protocol,
                                          const google::protobuf::MethodDescriptor& method,
                                          const std::string& request,
                                          const std::string& token) const {
  const std::string path = "/" + method.service()->full_name() + "/" + method.name();
  const Call call{path, request, token, one_attempt().deadline};
  const auto transport = ok(open_transport(url(protocol)));
  if (!method.server_streaming()) return transport->send(call);
  std::string all;
  return transport->stream(call, [&](const std::string& message) { all += message; }).map([&] {
    return all;
  });
}

Client TestServer::visitor(Protocol protocol) const {
  return ok(Client::connect(url(protocol), one_attempt()));
}

const std::string& TestServer::url(Protocol protocol) const {
  return protocol == Protocol::kGrpc ? server_->grpc_url() : server_->http_url();
}

Channel TestServer::channel(Protocol protocol) const {
  return Channel(ok(open_transport(url(protocol))), one_attempt());
}

Client TestServer::player(Protocol protocol, const std::string& name) const {
  Client client = visitor(protocol);
  ok(client.sign_in(secret_of(name), name));
  return client;
}

std::string TestServer::token(const std::string& name) const {
  return ok(ok(Client::connect(url(Protocol::kHttp))).sign_in(secret_of(name), name)).token();
}

std::string TestServer::admin_token() const {
  const std::string line = contents_of(options_.data_dir + "/admin.token");
  return line.substr(0, line.find('\n'));
}

std::string secret_of(const std::string& name) { return "the-device-secret-of-" + name; }

std::ostream& operator<<(std::ostream& out, Protocol protocol) {
  return out << (protocol == Protocol::kGrpc ? "grpc" : "http");
}

}  // namespace stonecutter::test
