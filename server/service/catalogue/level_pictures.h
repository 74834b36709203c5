#pragma once

#include <string>

#include "service/catalogue/catalogue.h"
#include "service/judging/failure_guard.h"
#include "service/support/keyed_mutex.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// Draws stored levels for callers, in any game that can. Any thread may call it.
class LevelPictures {
 public:
  LevelPictures(const HandlerContext& context, Catalogue& catalogue)
      : context_(context), catalogue_(&catalogue), guard_(context.clock) {}

  // A whole SVG document. `move` is a request's field of that name, or null. Throws a Refusal or
  // rules::GameFailure.
  Task<std::string> draw(const Caller& caller, LevelEntry level, const v1::Move* move);

 private:
  Task<levels::Drawing> ask_program(const Caller& caller, const HostedGame& game,
                                    const evidence::DealtLevel& level, const rules::Try* attempt);

  HandlerContext context_;
  Catalogue* catalogue_;
  // Not the guard of play, so that a program that fails to draw costs nobody a move.
  FailureGuard guard_;
  // Addresses take turns, and each failure is counted before its sender's next picture.
  KeyedMutex one_at_a_time_;
  Cache<std::string, std::string> drawn_by_programs_{kPicturesCached};
};

}  // namespace stonecutter::service
