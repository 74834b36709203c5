#pragma once

#include "service/catalogue/catalogue.h"
#include "service/catalogue/play_counts.h"
#include "service/judging/program_judge.h"
#include "service/play/contest.h"
#include "service/play/current_progress.h"
#include "service/play/play_modes.h"
#include "service/play/run_evidence.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/play_service.pb.h"

namespace stonecutter::service {

// The handlers that deal levels and take moves, in any game and mode. A move is applied exactly
// once without any lock: its commit holds only if the turn is still the one that was read.
class PlayHandlers {
 public:
  PlayHandlers(const HandlerContext& context, PlayStore& store, Catalogue& catalogue,
               ProgramJudge& programs, PlayCounts& plays, const PlayModes& modes);

  Task<v1::GetCurrentLevelResponse> get_current_level(const Caller& caller,
                                                      const v1::GetCurrentLevelRequest& request);
  Task<v1::SubmitMoveResponse> submit_move(const Caller& caller,
                                           const v1::SubmitMoveRequest& request);

  // As its player may see it.
  Task<v1::Progress> shown(const ProgressRecord& progress, Time now);

 private:
  // What a caller has been admitted to.
  struct Admission {
    ProgressKey key;
    const HostedGame& game;
    PlayMode mode;
  };

  struct Submission : Admission {
    const Caller& caller;
    rules::Move move;
    const v1::Move& as_sent;
    Time time;
    // A program's, kept in case the commit has to be made again.
    std::optional<rules::Verdict> verdict;
  };

  Task<Admission> admit(const Caller& caller, const auto& request, Time now) const;
  // These two are for a playlist that has not started, or has ended.
  Task<v1::Progress> shown_outside(const Admission& admitted, Time now);
  Task<v1::SubmitMoveResponse> answer_outside(int turn, const Submission& submission);
  // Nothing if another move took the turn first.
  Task<std::optional<v1::SubmitMoveResponse>> apply(ProgressRecord progress,
                                                    Submission& submission);
  Task<rules::Verdict> ask_program_once(const ProgressRecord& progress,
                                        const evidence::DealtLevel& level,
                                        const rules::Try& attempt, Submission& submission);
  // Takes the progress past the move, and returns the move's writes, of which a flag is the last.
  Task<std::vector<Write>> advance(ProgressRecord& progress, const Submission& submission,
                                   const PlayedMove& played, const v1::Outcome& outcome,
                                   Contest* contest) const;
  void count(const Submission& submission, const PlayedMove& played);
  // Nothing unless this very move was made at that turn.
  Task<std::optional<v1::SubmitMoveResponse>> replay(const ProgressRecord& progress, int turn,
                                                     const Submission& submission);

  HandlerContext context_;
  PlayStore* store_;
  Catalogue* catalogue_;
  ProgramJudge* programs_;
  PlayCounts* plays_;
  const PlayModes* modes_;
  CurrentProgress progress_;
};

}  // namespace stonecutter::service
