import { browserStore } from "@stonecutter/client";
import { Stored } from "../connection/storage";
import type { Game } from "../games/game";
import { findGameNamed, gameNamed } from "../games/lookup";
import { playFreely } from "../play/free_play";
import { gameLayout, Hud } from "../play/hud";
import { StageContainer } from "../stage/container";
import { button, fill } from "../ui/dom";
import { refresh, type View } from "../ui/shell";

// Shared with a guest's tab, which would otherwise forget it on closing.
const store = browserStore("localStorage");
const seen = (game: Game) => new Stored<boolean>(`lesson.${game.name}`, store);

function lesson(game: Game, scope: AbortSignal, goOn: () => void): HTMLElement {
  const hud = new Hud(`Learn ${game.title}`);
  const container = new StageContainer(scope);
  const leave = () => {
    seen(game).set(true);
    goOn();
  };
  const teach = async () => {
    for (const { level, text } of game.createLesson?.() ?? []) {
      hud.describe(text);
      await playFreely(container, level, { assist: true, hints: true }, scope);
    }
    leave();
  };
  fill(hud.actions, button("Skip lesson", leave));
  void teach();
  return gameLayout(hud, container.element);
}

export const lessonView: View = (scope, gameName) => {
  const game = gameNamed(gameName);
  return lesson(game, scope, () => location.replace(`#/play/${game.name}`));
};

/** For a view whose first part names a game: a first visit has that game's lesson before it. */
export const withLesson =
  (view: View): View =>
  (scope, ...parts) => {
    const game = findGameNamed(parts[0] ?? "");
    if (!game?.createLesson || seen(game).get()) return view(scope, ...parts);
    return lesson(game, scope, refresh);
  };
