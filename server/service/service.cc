#include "service/service.h"

#include "service/admin/backup_handlers.h"
#include "service/admin/catalogue_admin_handlers.h"
#include "service/admin/moderation_handlers.h"
#include "service/boards/export_handlers.h"
#include "service/boards/leaderboard_handlers.h"
#include "service/catalogue/level_handlers.h"
#include "service/periodic_tasks.h"
#include "service/play/history_handlers.h"
#include "service/play/play_handlers.h"
#include "service/players/privacy_handlers.h"
#include "service/players/sign_in_handlers.h"
#include "service/races/lobby_handlers.h"
#include "service/races/matchmaking_handlers.h"
#include "service/races/race_watch_handlers.h"

namespace stonecutter::service {
namespace {

class WiredService final : public Service {
 public:
  WiredService(Store& store, const Clock& clock, Options options)
      : store_(store), clock_(clock), options_(std::move(options)) {
    add_methods();
  }

  Task<> load() {
    if (stocker_) {
      catalogue_.on_shortage(std::bind_front(&Stocker::ask_for_more, stocker_.get()));
      reserve_.on_use(std::bind_front(&Stocker::wake, stocker_.get()));
    }
    co_await feed_.start(
        {&keys_, &restrictions_, &names_, &catalogue_, &reserve_, &rankings_, &broadcast_});
    co_await keys_.complete(feed_);
    for (const BoardId board : current_boards(clock_.now()))
      co_await rankings_.read(board, [](const Ranking&) {});
    if (stocker_) co_await stocker_->open_shop();
  }

  Api& api() override { return api_; }

  Task<> run() override {
    const auto loop = co_await boost::asio::this_coro::executor;
    if (stocker_) spawn(loop, stocker_->run());
    spawn(loop, feed_.follow());
    co_await caretaker_.run();
  }

  void stop() override {
    if (stocker_) stocker_->stop();
    appraiser_.stop();
    moderator_.stop();
    caretaker_.stop();
    feed_.stop();
    broadcast_.stop();
    api_.stop();
  }

 private:
  void add_methods() {
    using enum Access;
    api_.add(kAnyone, doorman_, &Doorman::sign_in);
    api_.add(kPlayer, doorman_, &Doorman::create_link_code);
    api_.add(kAnyPlayer, doorman_, &Doorman::sign_out_everywhere);
    api_.add(kAnyPlayer, profiles_, &Profiles::get_player);
    api_.add(kPlayer, profiles_, &Profiles::update_player);
    api_.add(kAnyPlayer, privacy_, &Privacy::export_player);
    api_.add(kAnyPlayer, privacy_, &Privacy::delete_player);

    api_.add(kPlayer, referee_, &Referee::get_current_level);
    api_.add(kPlayer, referee_, &Referee::submit_move);
    api_.add(kAnyPlayer, history_, &History::list_runs);
    api_.add(kAnyPlayer, history_, &History::list_moves);

    api_.add(kPlayer, lobby_, &Lobby::create_race);
    api_.add(kPlayer, lobby_, &Lobby::join_race);
    api_.add(kPlayer, lobby_, &Lobby::start_race);
    api_.add(kPlayer, lobby_, &Lobby::leave_race);
    api_.add(kPlayer, matchmaker_, &Matchmaker::find_race);
    api_.add(kPlayer, grandstand_, &Grandstand::get_race);
    api_.add(kPlayer, grandstand_, &Grandstand::watch_race);

    api_.add(kAnyone, practice_, &Practice::get_level);
    api_.add(kAnyone, practice_, &Practice::find_levels);
    api_.add(kAnyone, practice_, &Practice::check_move);
    api_.add(kAnyone, leaderboards_, &Leaderboards::list_boards);
    api_.add(kAnyone, leaderboards_, &Leaderboards::list_entries);
    api_.add(kAnyone, archive_, &Archive::get_replay);
    api_.add(kAnyone, exporter_, &Exporter::export_board);

    api_.add(kAdmin, curator_, &Curator::get_catalogue_stats);
    api_.add(kAdmin, curator_, &Curator::rate_levels, kImportLimit);
    api_.add(kAdmin, curator_, &Curator::import_levels, kImportLimit);
    api_.add(kAdmin, curator_, &Curator::export_levels);
    api_.add(kAdmin, curator_, &Curator::retire_levels);
    api_.add(kAdmin, moderator_, &Moderator::list_flagged_runs);
    api_.add(kAdmin, archive_, &Archive::get_any_replay);
    api_.add(kAdmin, moderator_, &Moderator::void_run);
    api_.add(kAdmin, moderator_, &Moderator::restore_run);
    api_.add(kAdmin, moderator_, &Moderator::ban_player);
    api_.add(kAdmin, moderator_, &Moderator::unban_player);
    api_.add(kAdmin, moderator_, &Moderator::rename_player);
    api_.add(kAdmin, moderator_, &Moderator::verify_board);
    api_.add(kAdmin, moderator_, &Moderator::rotate_keys);
    api_.add(kAdmin, moderator_, &Moderator::list_audit_events);
    api_.add(kAdmin, backups_, &Backups::back_up);
    api_.add(kAdmin, privacy_, &Privacy::export_named_player);
    api_.add(kAdmin, privacy_, &Privacy::delete_named_player);
  }

  Store& store_;
  const Clock& clock_;
  Options options_;

  Feed feed_{store_};
  Keyring keys_{options_.token_keys, options_.signing_keys};
  Restrictions restrictions_;
  DisplayNames names_{store_};
  Catalogue catalogue_{store_, feed_, options_.seed};
  Reserve reserve_{options_.seed + 1};
  Broadcast broadcast_;
  Rankings rankings_{store_, feed_, clock_};
  Shared shared_{store_, clock_, feed_, keys_, restrictions_, names_};
  std::unique_ptr<Stocker> stocker_ =
      options_.generator
          ? std::make_unique<Stocker>(store_, catalogue_, reserve_, options_.stock, ~options_.seed)
          : nullptr;

  PlayCounts plays_{store_};
  Marshal marshal_{shared_, catalogue_, reserve_, broadcast_};
  Caretaker caretaker_{marshal_, plays_, catalogue_, reserve_};

  Profiles profiles_{shared_};
  Doorman doorman_{shared_, profiles_, options_};
  Referee referee_{shared_, catalogue_, marshal_, plays_, options_};
  Privacy privacy_{shared_, profiles_, referee_, marshal_};
  Lobby lobby_{shared_, marshal_, options_.require_identity};
  Matchmaker matchmaker_{shared_, marshal_, options_.require_identity};
  Grandstand grandstand_{shared_, marshal_, broadcast_};
  History history_{shared_, options_.issuer};
  Practice practice_{store_, clock_, catalogue_};
  Leaderboards leaderboards_{shared_, rankings_};
  Archive archive_{shared_, catalogue_, marshal_};
  Exporter exporter_{shared_, archive_, options_.issuer};
  Backups backups_{store_, clock_};
  Appraiser appraiser_{store_};
  Curator curator_{store_, catalogue_, reserve_, plays_, appraiser_, stocker_.get()};
  Moderator moderator_{shared_, profiles_, archive_, marshal_};

  Gate gate_{keys_,
             restrictions_,
             clock_,
             {options_.admin_token, options_.in_force(options_.player_rate),
              options_.in_force(options_.address_rate)}};
  Api api_{gate_, keys_};
};

}  // namespace

Task<std::unique_ptr<Service>> Service::open(Store& store, const Clock& clock,
                                             const Options& options) {
  auto service = std::make_unique<WiredService>(store, clock, options);
  co_await service->load();
  co_return service;
}

}  // namespace stonecutter::service
