#include <csignal>
#include <iostream>
#include <random>

#include <sys/resource.h>

#include "cli/commands/command.h"
#include "cli/options/layers.h"
#include "cli/serve/server.h"
#include "telemetry/log.h"

namespace stonecutter::cli {
namespace {

constexpr int kMillion = 1'000'000;

// Every connection takes a descriptor, and the usual soft limit is only 1,024.
void raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

class Serve final : public Command {
 public:
  std::vector<Flag> flags() override {
    service::Options& service = options_.service;
    return {
        text_flag(kConfigFlag, "PATH", config_, "A TOML file whose keys are these flags' names"),
        text_flag("--data-dir", "PATH", options_.data_dir, "The folder for the database"),
        text_flag("--http", "HOST:PORT", options_.http, "Where to serve HTTP"),
        text_flag("--grpc", "HOST:PORT", options_.grpc, "Where to serve gRPC"),
        text_flag("--admin-token-file", "PATH", options_.admin_token_file,
                  "The admin token, instead of the data folder's admin.token"),
        list_flag("--cors-origin", "ORIGIN", options_.cors_origins,
                  "A web origin whose pages may call the API, or *"),
        number_flag("--token-lifetime", service.token_lifetime_seconds, 1, 366 * 86'400,
                    "Seconds for which a player's token holds"),
        on_off_flag("--rate-limit", service.rate_limit, "Whether the next six are enforced"),
        number_flag("--player-rate", service.player_rate.per_second, 1, kMillion,
                    "Calls a second for each player"),
        number_flag("--player-burst", service.player_rate.burst, 1, kMillion,
                    "Calls at once for each player"),
        number_flag("--address-rate", service.address_rate.per_second, 1, kMillion,
                    "Calls a second without a token, for each address"),
        number_flag("--address-burst", service.address_rate.burst, 1, kMillion,
                    "Calls at once without a token, for each address"),
        number_flag("--sign-up-rate", service.sign_up_rate.per_second, 1, kMillion,
                    "New players a second for each address"),
        number_flag("--sign-up-burst", service.sign_up_rate.burst, 1, kMillion,
                    "New players at once for each address"),
        on_off_flag("--generator", service.generator,
                    "Off deals only what the catalogue holds or is given"),
        number_flag("--band-stock", service.stock.per_band, 0, kMillion,
                    "Levels of each game to keep in each band of 50"),
        number_flag("--easy-stock", service.stock.easy, 0, kMillion,
                    "Levels of each game to keep below difficulty 150"),
        number_flag("--max-connections", options_.max_connections, 1, kMillion, "Over both ports"),
        number_flag("--threads", options_.threads, 0, 1'024,
                    "Network threads; 0 for one a core, up to 8"),
        choice_flag("--log-level", log_level_, {"debug", "info", "warn", "error", "off"},
                    "The least that is logged"),
    };
  }

  void run() override {
    telemetry::set_log_level(log_level_);
    raise_descriptor_limit();
    std::random_device entropy;
    options_.service.seed = std::uniform_int_distribution<std::uint64_t>()(entropy);

    // Threads inherit the mask, so these signals are left for this one to wait for.
    sigset_t stopping;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGTERM);
    sigaddset(&stopping, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stopping, nullptr);
    std::ignore = std::signal(SIGPIPE, SIG_IGN);

    const service::SystemClock clock;
    const Server server(options_, clock);
    std::cout << "Stonecutter is ready: " << server.http_url() << " " << server.grpc_url() << '\n'
              << std::flush;
    int received = 0;
    sigwait(&stopping, &received);
    telemetry::log_info("stopping once the calls in flight are answered");
  }

 private:
  std::string config_;
  std::string log_level_ = "info";
  ServerOptions options_;
};

}  // namespace

std::unique_ptr<Command> serve() { return std::make_unique<Serve>(); }

}  // namespace stonecutter::cli
