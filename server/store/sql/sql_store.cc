#include <atomic>

#include "service/support/bulk_thread.h"
#include "service/support/worker_pool.h"
#include "store/sql/failure.h"
#include "store/sql/reads.h"
#include "store/sql/writer.h"

namespace stonecutter::store {
namespace {

using namespace service;

constexpr int kMostReadsQueued = 4'096;

class SqlStore final : public Store {
 public:
  explicit SqlStore(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}

  Task<bool> commit(std::vector<Write> writes, Source source) override {
    return writer_.commit(std::move(writes), source);
  }
  Task<bool> wipe_log() override {
    return wiper_.run([this] { return backend_->wipe_log(); });
  }
  [[nodiscard]] bool is_writable() const override {
    return writer_.is_working() && backend_->is_reachable();
  }
  void on_change(std::function<void()> listener) override { backend_->on_change(listener); }
  [[nodiscard]] bool is_leader() const override { return backend_->is_leader(); }
  Task<std::unique_ptr<std::istream>> back_up() override {
    return copier_.run([this] { return backend_->back_up(); });
  }

  Task<Changes> snapshot() override { return read(reads::snapshot); }

  Task<Changes> changes_after(std::int64_t position) override {
    return read(reads::changes_after, position);
  }
  Task<std::vector<PlayerRecord>> players(std::vector<Id> ids) override {
    return read(reads::players, std::move(ids));
  }
  Task<std::vector<PlayerRecord>> players_named(std::string folded_start, NamePosition from,
                                                int limit) override {
    return read(reads::players_named, std::move(folded_start), std::move(from), limit);
  }
  Task<std::vector<PlayerRecord>> players_not_indexed(int limit) override {
    return read(reads::players_not_indexed, limit);
  }
  Task<bool> has_identities_to_forget(Time time) override {
    return read(reads::has_identities_to_forget, time);
  }
  Task<std::vector<LevelRecord>> levels(std::vector<LevelNumber> numbers) override {
    return read(reads::levels, std::move(numbers));
  }
  Task<std::vector<LevelRecord>> levels_by_id(std::vector<std::string> ids) override {
    return read(reads::levels_by_id, std::move(ids));
  }
  Task<std::vector<LevelRecord>> levels_of_day(GameNumber game, Day day) override {
    return read(reads::levels_of_day, game, day);
  }
  Task<std::vector<LevelRecord>> levels_of_playlist(PlaylistNumber playlist, int first,
                                                    int last) override {
    return read(reads::levels_of_playlist, playlist, first, last);
  }
  Task<std::vector<LevelRecord>> private_levels(GameNumber game, LevelNumber first,
                                                int limit) override {
    return read(reads::private_levels, game, first, limit);
  }
  Task<std::optional<DeviceRecord>> device(std::string secret_hash) override {
    return read(reads::device, std::move(secret_hash));
  }
  Task<std::vector<DeviceRecord>> devices(Id player) override {
    return read(reads::devices, player);
  }
  Task<std::optional<LinkCodeRecord>> link_code(std::string code_hash) override {
    return read(reads::link_code, std::move(code_hash));
  }
  Task<std::optional<ProgressRecord>> progress(ProgressKey key) override {
    return read(reads::progress, key);
  }
  Task<std::optional<ProgressRecord>> progress_set_aside(ProgressKey key) override {
    return read(reads::progress_set_aside, key);
  }
  Task<std::vector<ProgressKey>> progress_keys(Id player) override {
    return read(reads::progress_keys, player);
  }
  Task<std::optional<RunRecord>> run(Id id) override { return read(reads::run, id); }
  Task<std::vector<RunRecord>> runs(ProgressKey key, TurnRange range) override {
    return read(reads::runs, key, range);
  }
  Task<std::vector<MoveRecord>> moves(ProgressKey key, TurnRange range) override {
    return read(reads::moves, key, range);
  }
  Task<int> runs_used_up(ProgressKey key, Day period) override {
    return read(reads::runs_used_up, key, period);
  }
  Task<std::vector<RunRecord>> runs_by_id(std::vector<Id> ids) override {
    return read(reads::runs_by_id, std::move(ids));
  }
  Task<std::vector<RunRecord>> flagged_runs_of(Id player, int limit) override {
    return read(reads::flagged_runs_of, player, limit);
  }
  Task<std::vector<RunReach>> runs_of_playlist(PlaylistNumber playlist, Time start,
                                               RunReach::Position before, int limit) override {
    return read(reads::runs_of_playlist, playlist, start, before, limit);
  }
  Task<MovesInFlight> moves_in_flight() override { return read(reads::moves_in_flight); }
  Task<MoveLogSlice> move_log(std::int64_t first, std::int64_t last, int limit) override {
    return read(reads::move_log, first, last, limit);
  }
  Task<LearnerPosition> learner_position() override { return read(reads::learner_position); }
  Task<Learned> learned(Learned wanted) override { return read(reads::learned, std::move(wanted)); }
  Task<std::vector<ListedLevel>> levels_met(Id player, LevelNumber first, int limit) override {
    return read(reads::levels_met, player, first, limit);
  }
  Task<std::vector<ListedLevel>> levels_by_age(LevelFilter filter, bool newest_first,
                                               LevelNumber first, int limit) override {
    return read(reads::levels_by_age, std::move(filter), newest_first, first, limit);
  }
  Task<std::vector<ListedLevel>> most_played_levels(LevelFilter filter, int limit) override {
    return read(reads::most_played_levels, std::move(filter), limit);
  }
  Task<BoardSlice> board(BoardId id, std::int64_t from, int limit) override {
    return read(reads::board, id, from, limit);
  }
  Task<std::optional<Score>> best_score(BoardId id, Id player) override {
    return read(reads::best_score, id, player);
  }
  Task<std::vector<BoardId>> boards_of_run(Id player, Id run) override {
    return read(reads::boards_of_run, player, run);
  }
  Task<std::vector<LeftOutScore>> left_out(BoardId id, Id player, bool all,
                                           LeftOutScore::Position after, int limit) override {
    return read(reads::left_out, id, player, all, after, limit);
  }
  Task<std::vector<Id>> erased_runs(BoardId id, Id after, int limit) override {
    return read(reads::erased_runs, id, after, limit);
  }
  Task<std::vector<BoardId>> boards(std::vector<GameNumber> games, std::int64_t latest,
                                    int limit) override {
    return read(reads::boards, std::move(games), latest, limit);
  }
  Task<std::vector<Id>> players_being_erased(Id after, int limit) override {
    return read(reads::players_being_erased, after, limit);
  }
  Task<OldMoves> old_moves(std::int64_t after, Time before, int limit) override {
    return read(reads::old_moves, after, before, limit);
  }
  Task<std::vector<RunRecord>> flagged_runs(std::int64_t latest, int limit) override {
    return read(reads::flagged_runs, latest, limit);
  }
  Task<std::vector<AuditRecord>> audit(Id player, std::int64_t latest, int limit) override {
    return read(reads::audit, player, latest, limit);
  }
  Task<std::vector<PlayCount>> plays() override { return read(reads::plays); }
  Task<std::vector<JudgedCase>> judged_cases(GameNumber game, int version) override {
    return read(reads::judged_cases, game, version);
  }
  Task<std::vector<LevelRecord>> unchecked_levels(GameNumber game, int version,
                                                  int limit) override {
    return read(reads::unchecked_levels, game, version, limit);
  }
  Task<std::optional<RaceRecord>> race(Id id) override { return read(reads::race, id); }
  Task<std::optional<RaceRecord>> race_by_code(std::string code) override {
    return read(reads::race_by_code, std::move(code));
  }
  Task<std::vector<RaceEventRecord>> race_events(Id race, int after, int limit) override {
    return read(reads::race_events, race, after, limit);
  }
  Task<std::vector<Id>> due_races(Time now, int skipped, int limit) override {
    return read(reads::due_races, now, skipped, limit);
  }
  Task<std::optional<Seat>> seat(Id player) override { return read(reads::seat, player); }
  Task<std::vector<Seat>> searches(GameNumber game, Time since, Time seen, int limit) override {
    return read(reads::searches, game, since, seen, limit);
  }
  Task<std::vector<RatingRecord>> ratings(GameNumber game, std::vector<Id> players) override {
    return read(reads::ratings, game, std::move(players));
  }

 private:
  template <typename Result, typename... Parameters, typename... Arguments>
  Task<Result> read(Result (*query)(SqlConnection&, Parameters...), Arguments... arguments) {
    auto job = [this, query, ... arguments = std::move(arguments)] {
      Result result{};
      on_own_connection(
          [&](SqlConnection& connection) { result = query(connection, arguments...); });
      return result;
    };
    return this_bulk_thread ? run_here(std::move(job)) : readers_.run(std::move(job));
  }

  template <typename Job>
  static Task<std::invoke_result_t<Job>> run_here(Job job) {
    co_return job();
  }

  // These threads serve no other store, so each can keep its number for life.
  void on_own_connection(const std::function<void(SqlConnection&)>& work) {
    thread_local const std::size_t own =
        this_bulk_thread ? Backend::kOwnReaders + *this_bulk_thread : next_reader_++;
    if (!this_bulk_thread) telemetry::set_queue_depth("reads", readers_.jobs() - 1);
    try {
      backend_->read(own, work);
    } catch (const DatabaseError& error) {
      throw report_failure(error);
    }
  }

  std::unique_ptr<Backend> backend_;
  Writer writer_{*backend_};
  std::atomic<std::size_t> next_reader_ = 0;
  WorkerPool copier_{1, 1, WorkerPool::Priority::kNormal};
  WorkerPool wiper_{1, 1, WorkerPool::Priority::kNormal};
  WorkerPool readers_{Backend::kOwnReaders, kMostReadsQueued, WorkerPool::Priority::kNormal};
};

}  // namespace

std::unique_ptr<service::Store> store_on(std::unique_ptr<Backend> backend) {
  return std::make_unique<SqlStore>(std::move(backend));
}

}  // namespace stonecutter::store
