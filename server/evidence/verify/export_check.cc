#include "evidence/verify/export_check.h"

#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include <google/protobuf/util/json_util.h>

#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "evidence/places.h"
#include "evidence/timestamps.h"
#include "evidence/verify/batch.h"
#include "evidence/verify/header_check.h"
#include "evidence/verify/level_check.h"
#include "evidence/verify/line_limits.h"
#include "evidence/verify/receipt_check.h"
#include "rules/game_failure.h"

namespace stonecutter::evidence {
namespace {

using enum ExportReport::Conclusion;
using v1::ExportLine;

class Checker {
 public:
  explicit Checker(const ExportCheck& check) : check_(check) {
    if (check.receipt) receipt_.emplace(*check.receipt);
  }

  // Entries are judged on the levels before them, so a batch's levels come first.
  void share_levels(LineBatch& batch) {
    std::vector<ExaminedLine*> levels;
    for (ExaminedLine& examined : batch.lines) {
      if (examined.claimed_kind() == "level") levels.push_back(&examined);
    }
    check_.for_each(levels.size(), [&](std::size_t i) { examine_level(*levels[i]); });
    for (ExaminedLine* examined : levels) {
      if (examined->problem.empty())
        examined->problem = levels_.add(std::move(examined->level), examined->number).value_or("");
    }
  }

  // Once the header is taken, any thread may call it, even while earlier lines are taken.
  void examine(ExaminedLine& examined, bool after_failure) const {
    const std::string_view kind = examined.claimed_kind();
    // After a failure only the signature is still of interest.
    if (kind == "level" || (after_failure && kind != "signature")) return;
    if (kind == "entry") return examine_entry(examined);
    if (const auto fault = check_message_size(examined.text, kind)) {
      examined.problem = fault->describe();
      return;
    }
    ExportLine& line = examined.line;
    if (google::protobuf::util::JsonStringToMessage(examined.text, &line).ok() &&
        !line.has_entry() && !line.has_level())
      examined.kind = line.kind_case();
  }

  void take(const ExaminedLine& examined) {
    const ExportLine& line = examined.line;
    const ExportLine::KindCase kind = examined.kind;
    line_ = examined.number;
    if (stage_ == ExportLine::kSignature) return fail("the file goes on after its signature");
    if (kind == ExportLine::kSignature && stage_ != ExportLine::KIND_NOT_SET)
      return take_signature(line.signature());
    digest_.add(examined.text);
    digest_.add("\n");
    if (report_.conclusion != kHolds) return;
    if (kind == ExportLine::KIND_NOT_SET)
      return fail("this is not a line of an exported board" +
                      (examined.problem.empty() ? "" : ": " + examined.problem),
                  kUnreadable);
    const ExportLine::KindCase stage = kind == ExportLine::kLevel ? ExportLine::kEntry : kind;
    if (line.has_header() != (stage_ == ExportLine::KIND_NOT_SET) || stage < stage_)
      return fail("the lines are out of order");
    stage_ = stage;
    if (!examined.problem.empty())
      fail("level: " + examined.problem, examined.undecided ? kUnreadable : kFails);
    if (line.has_header()) take_header(line.header());
    if (kind == ExportLine::kEntry) take_entry(examined.replayed);
    if (line.has_player_ids()) take_player_ids(line.player_ids());
    if (line.has_omission()) take_omission(line.omission());
  }

  void fail(std::string problem, ExportReport::Conclusion conclusion = kFails, int rank = 0,
            int turn = 0) {
    if (report_.conclusion != kHolds) return;
    std::tie(report_.conclusion, report_.problem, report_.line, report_.rank, report_.turn) =
        std::tie(conclusion, problem, line_, rank, turn);
  }

  [[nodiscard]] bool has_failed() const { return report_.conclusion != kHolds; }
  [[nodiscard]] bool gave_up() const { return report_.conclusion == kUnreadable; }

  ExportReport finish() {
    line_ = 0;
    if (stage_ == ExportLine::KIND_NOT_SET) fail("the file is empty", kUnreadable);
    if (stage_ != ExportLine::kSignature)
      fail("the file has no signature at its end; is it cut short?");
    if (player_sum_ != 0) fail("the entries' players are not the ones listed, each once");
    if (!racers_to_come_.empty()) fail("a racer has neither an entry nor an omission");
    if (receipt_ && report_.conclusion == kHolds) {
      const auto conclusion = receipt_->conclude(terms_, as_of_);
      if (!conclusion) fail(conclusion.error());
      report_.about_receipt = conclusion.value_or("");
    }
    return report_;
  }

 private:
  // With no header before it, the line cannot be read, and is out of order.
  static void note_kind(ExaminedLine& examined, ExportLine::KindCase kind) { examined.kind = kind; }

  void examine_level(ExaminedLine& examined) const {
    if (terms_.reader == nullptr) return note_kind(examined, ExportLine::kLevel);
    auto level = read_level_line(examined.text, *terms_.reader);
    if (!level) {
      examined.problem = level.error().describe();
      return;
    }
    examined.kind = ExportLine::kLevel;
    try {
      examined.problem = check_level(*level, terms_).value_or("");
    } catch (const rules::GameFailure& failure) {
      examined.problem = failure.what();
      examined.undecided = true;
    }
    examined.level = std::move(level->dealt);
  }

  void examine_entry(ExaminedLine& examined) const {
    if (terms_.reader == nullptr) return note_kind(examined, ExportLine::kEntry);
    auto entry = read_entry_line(examined.text, *terms_.reader);
    if (!entry) {
      examined.problem = entry.error().describe();
      return;
    }
    examined.kind = ExportLine::kEntry;
    examined.replayed = replay_entry(std::move(*entry), terms_, [&](std::string_view id) {
      return levels_.find(id, examined.number);
    });
  }

  void take_header(const v1::ExportHeader& header) {
    const auto terms = terms_in(header, check_.games);
    if (!terms) return fail(terms.error().problem, terms.error().unreadable ? kUnreadable : kFails);
    terms_ = *terms;
    as_of_ = time_of(header.as_of());
    const Board& board = terms_.board;
    if (board.kind == BoardKind::kRace) take_race(header.race());
    report_.board = board.name;
    report_.as_of = google::protobuf::util::TimeUtil::ToString(header.as_of());
    report_.final = header.board().final();
    if (report_.final != board.is_final(as_of_))
      fail("whether the board is final does not follow from its period");
    if (receipt_ && (!receipt_->concerns(terms_) || check_.receipt->issuer != header.issuer())) {
      fail("the receipt is for another issuer, game, mode or period than this board's",
           kUnreadable);
    }
  }

  void take_race(const v1::Race& race) {
    v1::Race placed = race;
    assign_places(placed);
    if (parse_id(race.id()) != terms_.board.race || race.state() != v1::RACE_STATE_FINISHED)
      fail("the header does not hold this race's result");
    if (placed.SerializeAsString() != race.SerializeAsString())
      fail("the race's places do not follow from its racers' levels and times");
    terms_.level_ids.assign(race.level_ids().begin(), race.level_ids().end());
    for (const v1::Racer& racer : race.racers()) {
      if (!racers_to_come_.insert(racer.run_id()).second) fail("a run is in the race twice");
    }
  }

  void take_entry(const ReplayedEntry& replayed) {
    const v1::Entry& entry = replayed.entry;
    const int rank = ++report_.entries;
    const auto standing = [&](const v1::Entry& own) {
      const v1::Racer* racer = racer_in(terms_.race, parse_id(own.player_id()));
      const bool left = terms_.board.kind == BoardKind::kRace && racer != nullptr && racer->left();
      return std::tuple(left, -std::int64_t{own.score()}, time_of(own.reach_time()));
    };
    if (const auto& failure = replayed.failure)
      return fail(failure->problem, failure->undecided ? kUnreadable : kFails, rank, failure->turn);
    if (entry.rank() != rank)
      return fail("it claims rank " + std::to_string(entry.rank()), kFails, rank);
    if (rank > 1 && standing(entry) < standing(last_entry_))
      return fail("it should rank above the entry before it", kFails, rank);
    last_entry_ = entry;
    racers_to_come_.erase(entry.run_id());
    report_.moves += replayed.moves;
    player_sum_ += fingerprint(entry.player_id());
    if (receipt_) receipt_->see(replayed);
  }

  void take_player_ids(const v1::ExportPlayerIds& players) {
    for (const std::string& id : players.ids()) {
      if (id <= last_player_)
        return fail("a player has two entries, or the list of players is out of order");
      last_player_ = id;
      player_sum_ -= fingerprint(id);
    }
  }

  void take_omission(const v1::ExportOmission& omission) {
    if (parse_id(omission.run_id()) == kNoId || omission.reason() <= 0)
      return fail("an omission needs a run and a reason");
    ++report_.omissions;
    racers_to_come_.erase(omission.run_id());
    if (receipt_) receipt_->see(omission);
  }

  void take_signature(const std::string& token) {
    stage_ = ExportLine::kSignature;
    const auto signed_digest = read_export_signature(token, *check_.keys);
    if (!signed_digest) return fail("the signature does not hold: " + signed_digest.error());
    report_.signature_holds = *signed_digest == digest_.finish();
    if (!report_.signature_holds) fail("the file has been changed since it was signed");
  }

  // Keyed afresh for each check, so that no file can be made whose sums agree by design.
  [[nodiscard]] std::uint64_t fingerprint(const std::string& id) const {
    return static_cast<std::uint64_t>(word_at(hmac_sha256(salt_, id), 0));
  }

  const ExportCheck& check_;
  ExportReport report_;
  std::int64_t line_ = 0;
  ExportLine::KindCase stage_ = ExportLine::KIND_NOT_SET;
  Sha256 digest_;
  BoardTerms terms_;
  SharedLevels levels_;
  std::set<std::string> racers_to_come_;  // By their runs.
  Time as_of_;
  v1::Entry last_entry_;
  std::string last_player_;
  std::string salt_ = random_bytes(32);
  std::uint64_t player_sum_ = 0;
  std::optional<ReceiptCheck> receipt_;
};

}  // namespace

ExportReport check_export(std::istream& file, const ExportCheck& check) {
  Checker checker(check);
  LineReader reader(file);
  // The header comes by itself, since the entries are judged by it.
  LineBatch header = read_batch(reader, 1);
  checker.share_levels(header);
  for (ExaminedLine& line : header.lines) {
    checker.examine(line, false);
    checker.take(line);
  }
  check.on_bytes_read(header.bytes);

  // While one batch is examined, the first task does all that must be done in order: it takes the
  // batch before, and reads the next.
  LineBatch done;
  LineBatch current;
  do {
    LineBatch next;
    const bool failed = checker.has_failed();
    if (!failed) checker.share_levels(current);
    check.for_each(1 + current.lines.size(), [&](std::size_t task) {
      if (task > 0) return checker.examine(current.lines[task - 1], failed);
      for (const ExaminedLine& line : std::exchange(done, {}).lines) checker.take(line);
      if (!checker.gave_up()) next = read_batch(reader);
    });
    check.on_bytes_read(current.bytes);
    done = std::exchange(current, std::move(next));
  } while (!checker.gave_up() && !(done.lines.empty() && current.lines.empty()));
  if (!reader.problem().empty()) checker.fail(reader.problem(), kUnreadable);
  return checker.finish();
}

}  // namespace stonecutter::evidence
