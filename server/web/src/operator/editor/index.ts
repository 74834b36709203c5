import { gameNamed, games } from "../../games/lookup";
import { h, tabs } from "../../ui/dom";
import { NotFound } from "../../ui/errors";
import { toast } from "../../ui/toast";
import type { AdminView } from "../access";
import { EditorPage } from "./page";
import "../../../styles/editor.css";

const editableGames = games.filter((game) => game.createEditor);

/** #/editor/GAME shows the game's draft. With a level's id after it, that level becomes the draft. */
export const editorView: AdminView = async (admin, scope, gameName, id) => {
  const level = id ? (await admin.getLevel({ id })).level : undefined;
  const game = level
    ? editableGames.find((each) => each.puzzleOf(level))
    : gameNamed(gameName || editableGames[0]?.name);
  if (!game?.createEditor) throw new NotFound("that game has no editor on this page.");
  const address = `#/editor/${game.name}`;
  const choice = tabs(
    editableGames.map(({ title, name }) => [title, `#/editor/${name}`]),
    address,
  );
  const page = new EditorPage(admin, game.name, game.createEditor, scope);
  if (level) {
    if (page.open(level)) toast("Opened. Undo brings back the draft that you had.");
    // Or else a reload would open it again, over the edits.
    history.replaceState(null, "", address);
  }
  return h(
    "div",
    "game editor",
    h("div", "editor-bar", h("h1", "editor-wide", "Editor"), choice, ...page.tools),
    page.body,
  );
};
