import { type Api, hasEnded } from "@stonecutter/client";
import { Mode, type Race, RaceState } from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../../connection/client";
import type { Game } from "../../games/game";
import { findGame, gameTitleOf } from "../../games/lookup";
import { gameLayout, Hud } from "../../play/hud";
import { raceLevels } from "../../play/progress";
import { RunController } from "../../play/run_controller";
import { confirmed } from "../../ui/dialog";
import { button, card, fill, h, note } from "../../ui/dom";
import { icon } from "../../ui/icons";
import type { View } from "../../ui/shell";
import { scopeWithin } from "../../ui/time";
import { lobby } from "./lobby";
import { createRace } from "./races";
import { results, standings } from "./standings";

const codeLength = 6;

function playRace(api: Api, game: Game, race: Race, aside: HTMLElement, parent: AbortSignal) {
  const scope = scopeWithin(parent);
  const hud = new Hud(`${game.title} race`, "#/races");
  let finished = false;
  const leave = async () => {
    if (finished) {
      await api.races.leaveRace({ raceId: race.id });
      location.assign("#/races");
      return;
    }
    if (
      await confirmed(
        scope.signal,
        "Leave the race?",
        "Leaving before the finish counts as last place.",
        "Leave",
      )
    ) {
      await api.races.leaveRace({ raceId: race.id });
    }
  };
  hud.element.append(button([icon("flag"), "Leave"], leave));
  const onEnd = () => {
    finished = true;
    controller.container.showOverlay(h("h2", "", "Finished"), note("Waiting for the others…"));
  };
  const controller: RunController = new RunController(
    { game, mode: Mode.RACE, hud, onEnd },
    scope.signal,
  );
  void controller.load();
  return { element: gameLayout(hud, controller.container.element, aside), controller, scope };
}

/** One address, with the race's code or id, serves to join, play, watch and see the result. */
export const raceView: View = async (scope, key = "") => {
  const api = apiFor(scope);
  const me = (await signedIn()).id;
  const { race: first } = await api.races.getRace(
    key.length > codeLength ? { raceId: key } : { code: key },
  );
  if (!first) throw new Error("no race has this code");
  const game = findGame(first);
  const root = h("div", "whole");
  const page = (content: HTMLElement) => fill(root, h("div", "page narrow", content));
  const waiting = await lobby(api, first, me);
  const aside = h("aside", "race");
  let own: ReturnType<typeof playRace> | undefined;

  const show = async (race: Race) => {
    if (race.state === RaceState.WAITING) {
      waiting.update(race);
      if (!root.contains(waiting.element)) page(waiting.element);
      return;
    }
    fill(aside, standings(race, me));
    const racer = race.racers.find((each) => each.playerId === me);
    // One who comes back after finishing may be in another race by now, so only watches.
    const racing = game && racer && !racer.left && (own || racer.levelsBeaten < raceLevels);
    if (racing && !hasEnded(race)) {
      own ??= playRace(api, game, race, aside, scope);
      if (!root.contains(own.element)) fill(root, own.element);
      return;
    }
    // The move that ended the race is still in the air.
    if (racing) await own?.controller.idle;
    own?.scope.abort();
    if (hasEnded(race)) page(results(race, me, game && (() => createRace(api, game))));
    else page(card(`${gameTitleOf(race)} race, live`, standings(race, me)));
  };
  const follow = async () => {
    for await (const race of api.races.followRace({ raceId: first.id })) void show(race);
  };
  void show(first);
  void follow();
  return root;
};
