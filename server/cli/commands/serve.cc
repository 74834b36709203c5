#include <algorithm>
#include <csignal>
#include <iostream>
#include <random>
#include <thread>

#include "cli/commands/command.h"
#include "cli/options/layers.h"
#include "cli/serve/process_control.h"
#include "cli/serve/server.h"
#include "cli/support/account_flags.h"
#include "cli/support/database_flags.h"
#include "cli/support/game_flags.h"
#include "net/http/cors.h"
#include "telemetry/log.h"

namespace stonecutter::cli {
namespace {

constexpr int kMillion = 1'000'000;
constexpr std::chrono::seconds kTimeToClose{5};
constexpr std::chrono::seconds kTimeForIdleThreads{1};

// `check` throws a std::invalid_argument that says what a value must be.
Flag checked(Flag flag, std::string (*check)(std::string_view)) {
  flag.set = [set = std::move(flag.set), check](const std::string& text) {
    try {
      set(check(text));
    } catch (const std::invalid_argument& error) {
      throw UsageError(error.what());
    }
  };
  return flag;
}

class Serve final : public Command {
 public:
  std::vector<Flag> flags() override {
    service::Options& service = options_.service;
    std::vector<Flag> own{
        text_flag(kConfigFlag, "PATH", config_, "A TOML file whose keys are these flags' names"),
        text_flag("--data-dir", "PATH", options_.data_dir, "The folder for the database"),
        database_.url_flag(),
        database_.file_flag(),
        text_flag("--http", "HOST:PORT", options_.http, "Where to serve HTTP"),
        text_flag("--grpc", "HOST:PORT", options_.grpc, "Where to serve gRPC"),
        text_flag("--ops", "HOST:PORT", options_.ops,
                  "Serve metrics, AdminService and the operators' page here alone"),
        text_flag("--tls-cert", "PATH", options_.tls_cert,
                  "A PEM certificate and its chain, for every port; read again when it changes"),
        text_flag("--tls-key", "PATH", options_.tls_key, "Its PEM private key"),
        list_flag("--trusted-proxy", "NETWORK", options_.trusted_proxies,
                  "A proxy whose X-Forwarded-For is believed, such as 10.0.0.0/8"),
        text_flag("--admin-token-file", "PATH", options_.admin_token_file,
                  "The admin token, instead of the data folder's admin.token"),
        list_flag("--token-key-file", "PATH", options_.token_key_files,
                  "A secret for players' tokens, instead of the database's; the first signs"),
        list_flag("--signing-key-file", "PATH", options_.signing_key_files,
                  "A PEM RSA key for receipts, instead of the database's; the first signs"),
        list_flag("--cors-origin", "ORIGIN", options_.cors_origins,
                  "A web origin whose pages may call the API, or *"),
        checked(list_flag("--cors-header", "NAME", options_.cors_headers,
                          "A request header that those pages may send, besides the usual ones"),
                net::checked_header_name),
        number_flag("--token-lifetime", service.token_lifetime_seconds, 1, 366 * 86'400,
                    "Seconds for which a player's token holds"),
        text_flag("--issuer", "TEXT", service.issuer, "What receipts and exports call this server"),
        on_off_flag("--hold-flagged", service.hold_flagged,
                    "Keep a flagged run off the boards until it is restored"),
        list_flag("--detect-solvers", "GAME", service.detect_solvers_in,
                  "A game of your own in which results that are too good for a person are flagged"),
        number_flag("--keep-moves", service.keep_moves_days, 0, 36'500,
                    "Days after which moves that no board entry, flag or unfinished run needs are "
                    "removed; 0 for never"),
        on_off_flag("--rate-limit", service.rate_limit, "Whether rates are enforced"),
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
        number_flag("--race-stock", service.stock.reserved_per_band, 0, kMillion,
                    "Unseen levels of each game to keep for races in each band below 650"),
        number_flag("--max-connections", options_.max_connections, 1, kMillion, "Over all ports"),
        number_flag(
            "--http-idle-timeout", http_idle_seconds_, 10, 86'400,
            "Seconds for which an idle HTTP connection is kept; longer than a proxy keeps it"),
        number_flag("--threads", options_.threads, 0, 1'024,
                    "Network threads for each protocol; 0 for one a core, up to 8"),
        number_flag("--drain-delay", drain_delay_seconds_, 0, 3'600,
                    "Seconds to go on serving after SIGTERM, with /readyz false"),
        number_flag("--drain-timeout", options_.drain_timeout_seconds, 0, 3'600,
                    "Seconds that calls in flight are then given"),
        choice_flag("--log-format", log_format_, {"text", "json"}, "How the log is written"),
        choice_flag("--log-level", log_level_, {"debug", "info", "warn", "error", "off"},
                    "The least that is logged; debug has every call"),
        game_program_flag(options_.programs),
        number_flag("--game-processes", options_.programs.settings.judges, 1, 64,
                    "Processes of each game program that judge moves"),
    };
    std::ranges::move(accounts_.flags(service), std::back_inserter(own));
    return with_program_limits(std::move(own), options_.programs.settings);
  }

  void run() override {
    telemetry::set_log_level(log_level_);
    telemetry::set_log_format(log_format_);
    const sigset_t stopping = take_over_signals();
    std::jthread during_start(exit_on_signal_until, stopping);
    if (options_.tls_cert.empty() != options_.tls_key.empty())
      throw UsageError("TLS needs both --tls-cert and --tls-key");
    accounts_.apply_to(options_.service);
    options_.database = database_.url();
    options_.http_idle_timeout_ms = http_idle_seconds_ * 1'000;
    raise_descriptor_limit();
    std::random_device entropy;
    options_.service.seed = std::uniform_int_distribution<std::uint64_t>()(entropy);

    const service::SystemClock clock;
    Server server(options_, clock);
    during_start = {};
    std::cout << "Stonecutter is ready: " << server.http_url() << " " << server.grpc_url()
              << (server.ops_url().empty() ? "" : " and, for operators, ") << server.ops_url()
              << '\n'
              << std::flush;
    int received = 0;
    sigwait(&stopping, &received);
    server.announce_end();
    if (received == SIGTERM && drain_delay_seconds_ > 0) {
      telemetry::log_info("no longer ready; serving for " + std::to_string(drain_delay_seconds_) +
                          " s more, or until another signal");
      const timespec delay{drain_delay_seconds_, 0};
      sigtimedwait(&stopping, nullptr, &delay);
    }
    telemetry::log_info("stopping once the calls in flight are answered");
    exit_anyway_after(std::chrono::seconds(options_.drain_timeout_seconds) + kTimeToClose);
    server.close();
    exit_well_after(kTimeForIdleThreads);
  }

 private:
  std::string config_;
  DatabaseFlags database_;
  AccountFlags accounts_;
  std::string log_level_ = "info";
  std::string log_format_ = "text";
  int drain_delay_seconds_ = 0;
  ServerOptions options_;
  int http_idle_seconds_ = options_.http_idle_timeout_ms / 1'000;
};

}  // namespace

std::unique_ptr<Command> serve() { return std::make_unique<Serve>(); }

}  // namespace stonecutter::cli
