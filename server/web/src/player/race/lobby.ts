import type { Api, StoredPlayer } from "@stonecutter/client";
import type { Race } from "@stonecutter/client/messages";
import { findGame, gameTitleOf } from "../../games/lookup";
import { button, card, field, fill, form, h, nameOf, note, row } from "../../ui/dom";
import { toast } from "../../ui/toast";
import { lessonOffer } from "../lesson";
import { nameInput } from "../profile";
import { leaveButton, withFreeSeat } from "./entry";

function invitation({ code }: Race) {
  const address = (query: string) => `${location.origin}${location.pathname}${query}#/race/${code}`;
  const text = h("input", { value: address(""), readOnly: true, onfocus: () => text.select() });
  const copy = async () => {
    text.select();
    // There is no clipboard on a page that is served without TLS.
    await navigator.clipboard?.writeText(text.value);
    toast(navigator.clipboard ? "The link is copied." : "The link is selected, ready to copy.");
  };
  const guest = h(
    "a",
    { href: address("?guest"), target: "_blank", rel: "noopener" },
    "open a guest tab",
  );
  return [
    row(field("Share this link", text), button("Copy", copy)),
    note(
      "Friends can also enter the code ",
      h("b", "code", code),
      ". To race yourself, ",
      guest,
      ".",
    ),
  ];
}

/** The wait before a race. Its fields are made once, so that an arrival disturbs nobody's typing. */
export function lobby(api: Api, first: Race, { id: me, displayName }: StoredPlayer) {
  const name = nameInput(displayName);
  const join = async () => {
    if (name.value !== displayName)
      await api.players.updatePlayer({ displayName: name.value.trim() });
    await withFreeSeat(api, async () => void (await api.races.joinRace({ code: first.code })));
  };
  const playable = findGame(first) !== undefined;
  const racers = h("ul", "racers");
  const joining = form(join, "Join the race", field("Your name", name));
  const lesson = h("div", "", lessonOffer(findGame(first)));
  const start = button("Start the race", () => api.races.startRace({}), "primary");
  const waiting = note();
  const joined = row(start, leaveButton(api, first), waiting);
  const element = card(
    `${gameTitleOf(first)} race`,
    note("The same five levels for everyone. First to beat them all wins."),
    ...invitation(first),
    racers,
    !playable && note("This page does not have that game, so you can only watch."),
    joining,
    lesson,
    joined,
  );
  const update = (race: Race) => {
    const member = race.racers.some((racer) => racer.playerId === me);
    const rows = race.racers.map(({ playerId, displayName }) =>
      h(
        "li",
        playerId === me ? "own" : "",
        nameOf(displayName),
        playerId === race.hostId && h("small", "", "host"),
      ),
    );
    fill(racers, ...rows);
    joining.hidden = member || !playable;
    joined.hidden = !member;
    // A member's race could start during it.
    lesson.hidden = member || !lesson.hasChildNodes();
    start.hidden = race.hostId !== me;
    start.disabled = race.racers.length < 2;
    fill(
      waiting,
      start.hidden ? "Waiting for the host to start…" : start.disabled && "Waiting for a rival…",
    );
  };
  return { element, update };
}
