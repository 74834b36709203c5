import { browserStore } from "@stonecutter/client";
import { Stored } from "../connection/storage";
import type { Game } from "../games/game";
import { findGameNamed, gameNamed } from "../games/lookup";
import { freeLayout, shrinkingButton } from "../play/free_layout";
import { FreeRounds } from "../play/free_play";
import { Hud } from "../play/hud";
import { button, fill, link, note } from "../ui/dom";
import { refresh, type View } from "../ui/shell";
import { previousAddress } from "../ui/trail";

// Shared with a guest's tab, which would otherwise forget it on closing.
const store = browserStore("localStorage");
const seen = (game: Game) => new Stored<boolean>(`lesson.${game.name}`, store);

/** A few tiny levels, built into the page and judged here, so it needs no player and no call. */
function lesson(game: Game, scope: AbortSignal, goOn: () => void): HTMLElement {
  const steps = game.createLesson?.() ?? [];
  const hud = new Hud(`Learn ${game.title}`);
  let done = 0;
  const leave = () => {
    seen(game).set(true);
    goOn();
  };
  const rounds = new FreeRounds(scope, () => {
    done += 1;
    teach(false);
  });
  const show = button("Show me", () => teach(true));
  const skip = shrinkingButton("Skip lesson", "Skip", leave);

  const teach = (answering: boolean) => {
    const step = steps[done];
    if (step) {
      hud.describe(`Step ${done + 1} of ${steps.length}`);
      const options = { assist: true, hints: true, ghost: () => true, coaching: step };
      void rounds.begin(step.level, options, answering ? step.answer : undefined);
      return;
    }
    seen(game).set(true);
    show.disabled = skip.disabled = true;
    rounds.end(
      "You are ready",
      "Only lessons and practice show what a try will do. In scored play, judging that is the puzzle.",
      button("Play", leave, "primary"),
    );
  };
  fill(hud.actions, show, skip);
  teach(false);
  return freeLayout(hud, rounds.container);
}

export const lessonView: View = (scope, gameName) => {
  const game = gameNamed(gameName);
  const from = previousAddress() ?? `#/play/${game.name}`;
  return lesson(game, scope, () => location.replace(from));
};

const isDue = (game?: Game): game is Game => game?.createLesson !== undefined && !seen(game).get();

/** For a view that others wait on, where the lesson must not come first unasked. */
export const lessonOffer = (game?: Game) =>
  isDue(game) &&
  note(`New to ${game.title}? `, link("Play the lesson first", `#/learn/${game.name}`, ""), ".");

/** For a view whose first part names a game: a first visit has that game's lesson before it. */
export const withLesson =
  (view: View): View =>
  (scope, ...parts) => {
    const game = findGameNamed(parts[0] ?? "");
    return isDue(game) ? lesson(game, scope, refresh) : view(scope, ...parts);
  };
