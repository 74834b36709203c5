// This week's board, and the name under which the player is on it.
import type { Entry } from "@stonecutter/client/messages";
import { client, gameName } from "./client.js";
import { byId, element, sentenceOf } from "./dom.js";

const name = byId<HTMLInputElement>("name");

export async function showLeaders(): Promise<void> {
  const me = await client.currentPlayer();
  // Unlike the value, this leaves alone what is being typed.
  name.defaultValue = me?.displayName ?? "";
  const board = `${gameName}.weekly`;
  const { entries, totalSize } = await client.boards.listEntries({ board, pageSize: 5 });
  if (me && totalSize > entries.length && !entries.some(({ playerId }) => playerId === me.id)) {
    const own = await client.boards.listEntries({ board, aroundPlayerId: me.id, pageSize: 1 });
    entries.push(...own.entries.filter(({ playerId }) => playerId === me.id));
  }
  const rowOf = ({ rank, playerId, displayName, score }: Entry) =>
    element(
      "li",
      playerId === me?.id ? "own" : "",
      element("span", "", `${rank}`),
      element("bdi", "", displayName),
      element("span", "", score.toLocaleString()),
    );
  byId("leaders").replaceChildren(...entries.map(rowOf));
  byId("board").hidden = false;
  byId("nobody").hidden = entries.length > 0;
}

byId("naming").onsubmit = async (event) => {
  event.preventDefault();
  const note = byId("named");
  note.textContent = "Saving…";
  try {
    await client.players.updatePlayer({ displayName: name.value });
    await showLeaders();
    note.textContent = "Saved.";
  } catch (error) {
    note.textContent = sentenceOf(error).replace(/^DisplayName:/, "A name");
  }
};
