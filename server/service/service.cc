#include "service/service.h"

#include "service/admin/curator.h"
#include "service/catalogue/practice.h"
#include "service/play/history.h"
#include "service/play/referee.h"
#include "service/players/accounts.h"

namespace stonecutter::service {
namespace {

Rate in_force(const Options& options, Rate rate) { return options.rate_limit ? rate : Rate{}; }

class WiredService final : public Service {
 public:
  WiredService(Store& store, const Clock& clock, const Options& options,
               std::vector<KeyRecord> keys)
      : tokens_(std::move(keys), clock),
        gate_(tokens_, clock,
              {options.admin_token, in_force(options, options.player_rate),
               in_force(options, options.address_rate)}),
        catalogue_(store, options.seed),
        stocker_(options.generator
                     ? std::make_unique<Stocker>(catalogue_, options.stock, ~options.seed)
                     : nullptr),
        appraiser_(store),
        accounts_(store, tokens_, clock,
                  {std::chrono::seconds(options.token_lifetime_seconds),
                   in_force(options, options.sign_up_rate)}),
        referee_(store, catalogue_, clock),
        history_(store),
        practice_(store, catalogue_),
        curator_(store, catalogue_, appraiser_, stocker_.get()),
        api_(gate_) {
    using enum Access;
    api_.add(kAnyone, accounts_, &Accounts::sign_in);
    api_.add(kPlayer, accounts_, &Accounts::get_player);
    api_.add(kPlayer, accounts_, &Accounts::update_player);
    api_.add(kPlayer, referee_, &Referee::get_current_level);
    api_.add(kPlayer, referee_, &Referee::submit_move);
    api_.add(kPlayer, history_, &History::list_runs);
    api_.add(kPlayer, history_, &History::list_moves);
    api_.add(kAnyone, practice_, &Practice::get_level);
    api_.add(kAnyone, practice_, &Practice::find_levels);
    api_.add(kAnyone, practice_, &Practice::check_move);
    api_.add(kAdmin, curator_, &Curator::get_catalogue_stats);
    api_.add(kAdmin, curator_, &Curator::rate_levels, kImportLimit);
    api_.add(kAdmin, curator_, &Curator::import_levels, kImportLimit);
    api_.add(kAdmin, curator_, &Curator::export_levels);
    api_.add(kAdmin, curator_, &Curator::retire_levels);
  }

  Task<> load() {
    if (stocker_) catalogue_.on_shortage(std::bind_front(&Stocker::ask_for_more, stocker_.get()));
    co_await catalogue_.load();
    if (stocker_) co_await stocker_->open_shop();
  }

  Api& api() override { return api_; }

  Task<> run() override {
    if (stocker_) co_await stocker_->run();
  }

  void stop() override {
    if (stocker_) stocker_->stop();
    appraiser_.stop();
  }

 private:
  Tokens tokens_;
  Gate gate_;
  Catalogue catalogue_;
  std::unique_ptr<Stocker> stocker_;
  Appraiser appraiser_;
  Accounts accounts_;
  Referee referee_;
  History history_;
  Practice practice_;
  Curator curator_;
  Api api_;
};

}  // namespace

Task<std::unique_ptr<Service>> Service::open(Store& store, const Clock& clock,
                                             const Options& options) {
  auto service =
      std::make_unique<WiredService>(store, clock, options, co_await load_token_keys(store));
  co_await service->load();
  co_return service;
}

}  // namespace stonecutter::service
