#include "store/sql/learned_columns.h"
#include "store/sql/reads.h"

namespace stonecutter::store::reads {
namespace {

void add_key(std::vector<Value>& parameters, auto key) { parameters.push_back(to_value(key)); }

template <typename First, typename Second>
void add_key(std::vector<Value>& parameters, const std::pair<First, Second>& key) {
  parameters.insert(parameters.end(), {to_value(key.first), to_value(key.second)});
}

void read_map_key(Row& row, auto& key) { row.into(key); }

template <typename First, typename Second>
void read_map_key(Row& row, std::pair<First, Second>& key) {
  row.into(key.first, key.second);
}

// `sql` takes a key, and gives it again before the columns that `read` takes.
template <typename Key, typename State>
void fill(SqlConnection& database, std::map<Key, State>& wanted, std::string_view sql,
          void (*read)(Row&, State&)) {
  if (wanted.empty()) return;
  std::vector<Value> parameters;
  for (const auto& entry : wanted) add_key(parameters, entry.first);
  database.execute_many(sql, parameters, parameters.size() / wanted.size(), [&](Row& row) {
    Key key{};
    read_map_key(row, key);
    read(row, wanted.at(key) = {});
  });
}

void read_game_state(Row& row, learning::GameState& game) {
  std::string curve;
  std::string skills;
  auto& [form_variance, form_certainty, full_variance, spared_variance] = game.variation;
  row.into(form_variance, form_certainty, full_variance, spared_variance, curve, skills);
  unpack(curve, game.curve);
  unpack(skills, game.skills);
}

void read_scores(Row& row, learning::Histogram& scores) {
  std::string counts;
  row.into(counts);
  unpack(counts, scores);
}

void read_level_state(Row& row, learning::LevelState& level) {
  auto& [players, first_try_wins, tries, wins, skips, lost_runs] = level.counts;
  row.into(players, first_try_wins, tries, wins, skips, lost_runs, level.evidence.precision,
           level.evidence.weighted, level.from_newcomers.precision, level.from_newcomers.weighted,
           level.newcomers);
}

void read_player_state(Row& row, learning::PlayerState& player) {
  auto& [lasting, form, covariance] = player.skill;
  std::string suspicion;
  std::string runs;
  row.into(lasting.mean, lasting.variance, form.mean, form.variance, covariance, player.meetings,
           player.credit, player.day, player.meetings_that_day, player.bucket, suspicion, runs);
  unpack_suspicion(suspicion, player);
  player.suspect_runs = unpack_words(runs);
}

void read_meeting(Row& row, learning::Meeting& meeting) {
  row.into(meeting.moves, meeting.ended, meeting.evidence.precision, meeting.evidence.weighted,
           meeting.voice, meeting.counted);
}

void read_distrust(Row& row, bool& distrusted) { row.into(distrusted); }

}  // namespace

LearnerPosition learner_position(SqlConnection& database) {
  constexpr std::string_view kSelect = R"(
      SELECT revision, last_move, judged_after, (SELECT max(number) FROM moves),
             (SELECT time FROM moves WHERE number > coalesce(last_move, 0) ORDER BY number LIMIT 1),
             player, distrusted, review_from
      FROM (SELECT max(revision) AS revision, max(last_move) AS last_move,
                   max(judged_after) AS judged_after FROM learner) AS own
        LEFT JOIN (SELECT * FROM distrust WHERE review_from IS NOT NULL ORDER BY player LIMIT 1)
          AS next ON true)";
  LearnerPosition position;
  database.execute(kSelect, {}, [&](Row& row) {
    Review review;
    bool distrusted = false;
    row.into(position.revision, position.last_move, position.judged_after, position.newest_move,
             position.next_move, review.player, distrusted, review.from);
    review.trusted = !distrusted;
    if (review.from) position.next_review = review;
  });
  return position;
}

Learned learned(SqlConnection& database, const Learned& wanted) {
  Learned found = wanted;
  fill(database, found.games, R"(
        SELECT game, form_variance, form_certainty, full_variance, spared_variance, curve, skills
        FROM learned_games WHERE game = ?1)",
       read_game_state);
  fill(database, found.scores,
       "SELECT game, mode, counts FROM learned_scores WHERE game = ?1 AND mode = ?2", read_scores);
  fill(database, found.levels, R"(
        SELECT level, players, first_try_wins, tries, wins, skips, lost_runs, certainty, weighted,
               newcomers_certainty, newcomers_weighted, newcomers
        FROM learned_levels WHERE level = ?1)",
       read_level_state);
  fill(database, found.players, R"(
        SELECT player, game, lasting, lasting_variance, form, form_variance, covariance, meetings,
               credit, day, meetings_that_day, bucket, suspicion, suspect_runs
        FROM skills WHERE player = ?1 AND game = ?2)",
       read_player_state);
  fill(database, found.meetings, R"(
        SELECT player, level, moves, ended, certainty, weighted, voice, counted FROM meetings
        WHERE player = ?1 AND level = ?2)",
       read_meeting);
  fill(database, found.distrusted, "SELECT player, distrusted FROM distrust WHERE player = ?1",
       read_distrust);
  return found;
}

}  // namespace stonecutter::store::reads
