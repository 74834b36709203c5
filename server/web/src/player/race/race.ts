import { type Api, hasEnded } from "@stonecutter/client";
import { type Race, RaceState } from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../../connection/client";
import type { Game } from "../../games/game";
import { findGame, gameTitleOf } from "../../games/lookup";
import { raceCourse } from "../../play/course";
import { gameLayout } from "../../play/hud";
import { RunController } from "../../play/run_controller";
import { confirmed } from "../../ui/dialog";
import { button, card, fill, h, link, nameOf, narrowPage, note, row } from "../../ui/dom";
import { isCancellation } from "../../ui/errors";
import { icon } from "../../ui/icons";
import { playerWords } from "../../ui/player_words";
import { scopeWithin, sleep } from "../../ui/scope";
import { problemPage, type View } from "../../ui/shell";
import { toast } from "../../ui/toast";
import { createRace, isRacing, leaveButton, raceOf } from "./entry";
import { lobby } from "./lobby";
import { results, standings } from "./standings";

// A stream may stall unnoticed, so a quiet race is asked after, more often than a countdown lasts.
const quietMilliseconds = 3_000;

function playRace(api: Api, game: Game, race: Race, aside: HTMLElement, parent: AbortSignal) {
  const scope = scopeWithin(parent);
  const { signal } = scope;
  const leave = async () => {
    const cost = `Leaving before the finish counts as last place${race.rated ? ", and costs rating" : ""}.`;
    if (await confirmed(signal, "Leave the race?", cost, "Leave"))
      await api.races.leaveRace({ raceId: race.id });
  };
  const onEnd = () => controller.container.showOverlay(h("h2", "", "Finished"));
  const controller: RunController = new RunController(
    raceCourse(game),
    { back: "#/races", onEnd },
    signal,
  );
  controller.hud.actions.after(button([icon("flag"), "Leave"], leave));
  controller.load().catch((error) => controller.fail(error));
  return {
    element: gameLayout(controller.hud, controller.container.element, aside),
    controller,
    scope,
  };
}

/** The race as it goes on, for one who has finished, has left or was never in it. */
function watching(api: Api, race: Race, me: string) {
  const racer = race.racers.find(({ playerId }) => playerId === me);
  const back = link("Back to races", "#/races");
  if (!racer || racer.left) {
    const title = racer ? "You left this race" : `${gameTitleOf(race)} race, live`;
    return card(title, standings(race, me), row(back));
  }
  const waiting = note("Waiting for the others… You can leave now, and keep your place.");
  return card("Finished", waiting, standings(race, me), row(leaveButton(api, race)));
}

function tellWhoLeft(before: Race, now: Race, me: string): void {
  const isIn = ({ racers }: Race, id: string) =>
    racers.some((each) => each.playerId === id && !each.left);
  for (const { playerId, displayName } of before.racers) {
    if (playerId !== me && isIn(before, playerId) && !isIn(now, playerId))
      toast([nameOf(displayName), " has left the race."]);
  }
}

/** One address, with the race's code or id, serves to join, play, watch and see the result. */
export const raceView: View = async (scope, key = "") => {
  const api = apiFor(scope);
  const player = await signedIn();
  const me = player.id;
  let latest = await raceOf(api, key);
  const game = findGame(latest);
  const root = h("div", "whole");
  const page = (content: HTMLElement) => fill(root, narrowPage(content));
  const waiting = lobby(api, latest, player);
  const aside = h("aside", { className: "race", tabIndex: 0 });
  let own: ReturnType<typeof playRace> | undefined;

  const show = async (race: Race) => {
    tellWhoLeft(latest, race, me);
    latest = race;
    if (race.state === RaceState.WAITING) {
      waiting.update(race);
      if (!root.contains(waiting.element)) page(waiting.element);
      return;
    }
    fill(aside, standings(race, me));
    if (game && isRacing(race, me)) {
      own ??= playRace(api, game, race, aside, scope);
      if (!root.contains(own.element)) fill(root, own.element);
      return;
    }
    // The move that ended the run is still in the air.
    if (own && !own.scope.signal.aborted) await own.controller.idle;
    own?.scope.abort();
    if (race !== latest) return;
    const again = game && ((last?: Race) => createRace(api, game, last));
    page(hasEnded(race) ? results(race, me, again) : watching(api, race, me));
  };
  const hear = (race?: Race) => void (race && race.lastEvent > latest.lastEvent && show(race));
  const follow = async () => {
    for await (const race of api.races.followRace({ raceId: latest.id })) hear(race);
  };
  const poll = async () => {
    while (!hasEnded(latest)) {
      const { id: raceId, lastEvent: afterEvent } = latest;
      await sleep(quietMilliseconds, scope);
      if (latest.lastEvent === afterEvent)
        hear((await api.races.getRace({ raceId, afterEvent })).race);
    }
  };
  void show(latest);
  Promise.all([follow(), poll()]).catch((error) => {
    if (isCancellation(error)) return;
    own?.scope.abort();
    fill(root, problemPage(error, playerWords(error)));
  });
  return root;
};
