#include "store/sql/learned_columns.h"
#include "store/sql/writes.h"

namespace stonecutter::store::writes {
namespace {

void save(StatementBatch& batch, service::GameNumber game, const learning::GameState& state) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO learned_games (game, form_variance, form_certainty, full_variance, spared_variance,
                                 curve, skills)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
      ON CONFLICT (game) DO UPDATE
      SET form_variance = ?2, form_certainty = ?3, full_variance = ?4, spared_variance = ?5,
          curve = ?6, skills = ?7)";
  const auto& [form_variance, form_certainty, full_variance, spared_variance] = state.variation;
  batch.run(kUpsert, game, form_variance, form_certainty, full_variance, spared_variance,
            Blob{pack(state.curve)}, Blob{pack(state.skills)});
}

void save(StatementBatch& batch, std::pair<service::GameNumber, int> mode,
          const learning::Histogram& scores) {
  batch.run(R"(
      INSERT INTO learned_scores (game, mode, counts) VALUES (?1, ?2, ?3)
      ON CONFLICT (game, mode) DO UPDATE SET counts = ?3)",
            mode.first, mode.second, Blob{pack(scores)});
}

void save(StatementBatch& batch, service::LevelNumber level, const learning::LevelState& state) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO learned_levels (level, players, first_try_wins, tries, wins, skips, lost_runs,
                                  certainty, weighted, newcomers_certainty, newcomers_weighted, newcomers,
                                  game, purpose)
      SELECT number, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, game, purpose
      FROM levels WHERE number = ?1
      ON CONFLICT (level) DO UPDATE
      SET players = ?2, first_try_wins = ?3, tries = ?4, wins = ?5, skips = ?6, lost_runs = ?7,
          certainty = ?8, weighted = ?9, newcomers_certainty = ?10, newcomers_weighted = ?11,
          newcomers = ?12)";
  const auto& [players, first_try_wins, tries, wins, skips, lost_runs] = state.counts;
  batch.run(kUpsert, level, players, first_try_wins, tries, wins, skips, lost_runs,
            state.evidence.precision, state.evidence.weighted, state.from_newcomers.precision,
            state.from_newcomers.weighted, state.newcomers);
}

void save(StatementBatch& batch, std::pair<service::Id, service::GameNumber> key,
          const learning::PlayerState& state) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO skills (player, game, lasting, lasting_variance, form, form_variance, covariance,
                          meetings, credit, day, meetings_that_day, bucket, suspicion, suspect_runs)
      SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14 FROM players WHERE id = ?1
      ON CONFLICT (player, game) DO UPDATE
      SET lasting = ?3, lasting_variance = ?4, form = ?5, form_variance = ?6, covariance = ?7,
          meetings = ?8, credit = ?9, day = ?10, meetings_that_day = ?11, bucket = ?12,
          suspicion = ?13, suspect_runs = ?14)";
  const auto& [lasting, form, covariance] = state.skill;
  batch.run(kUpsert, key.first, key.second, lasting.mean, lasting.variance, form.mean,
            form.variance, covariance, state.meetings, state.credit, state.day,
            state.meetings_that_day, state.bucket, Blob{pack_suspicion(state)},
            Blob{pack(state.suspect_runs)});
}

void save(StatementBatch& batch, std::pair<service::Id, service::LevelNumber> key,
          const learning::Meeting& meeting) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO meetings (player, level, moves, ended, certainty, weighted, voice, counted)
      SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM players WHERE id = ?1
      ON CONFLICT (player, level) DO UPDATE SET moves = ?3, ended = ?4, counted = ?8)";
  batch.run(kUpsert, key.first, key.second, meeting.moves, meeting.ended,
            meeting.evidence.precision, meeting.evidence.weighted, meeting.voice, meeting.counted);
}

void save_each(StatementBatch& batch, const auto& states) {
  for (const auto& [key, state] : states) save(batch, key, state);
}

}  // namespace

// It takes turns with ErasePlayer, which touches kUnowned too, so no move waits for a player's
// lock.
void write(StatementBatch& batch, const service::SaveLearned& learned) {
  const auto& [position, changed] = learned;
  batch.touch(StatementBatch::kUnowned);
  batch.require(R"(
      INSERT INTO learner (id, revision, last_move, judged_after) VALUES (1, ?1, ?2, 0)
      ON CONFLICT (id) DO UPDATE SET revision = ?1, last_move = ?2 WHERE learner.revision = ?1 - 1)",
                position.revision, position.last_move);
  save_each(batch, changed.games);
  save_each(batch, changed.scores);
  save_each(batch, changed.levels);
  save_each(batch, changed.players);
  save_each(batch, changed.meetings);
}

void write(StatementBatch& batch, const service::SaveReview& saved) {
  const auto& [player, trusted, from] = saved.review;
  batch.touch(player);
  batch.run("UPDATE distrust SET review_from = ?3 WHERE player = ?1 AND distrusted = ?2", player,
            !trusted, from);
}

void update_distrust(StatementBatch& batch, service::Id player) {
  constexpr std::string_view kUpsert = R"(
      INSERT INTO distrust (player, distrusted, review_from)
      SELECT id, now_distrusted, 0 FROM (
        SELECT id, CASE WHEN EXISTS (SELECT 1 FROM restrictions WHERE player = ?1 AND banned = 1)
          OR EXISTS (SELECT 1 FROM runs WHERE player = ?1 AND doubted = 1) THEN 1 ELSE 0 END AS now_distrusted
        FROM players WHERE id = ?1) AS own
      WHERE now_distrusted != coalesce((SELECT distrusted FROM distrust WHERE player = ?1), 0)
      ON CONFLICT (player) DO UPDATE SET distrusted = excluded.distrusted, review_from = 0)";
  batch.run(kUpsert, player);
}

}  // namespace stonecutter::store::writes
