import type { Api } from "@stonecutter/client";
import { client } from "../connection/client";
import { downloadPlayerFile } from "../connection/player_file";
import { confirmed } from "../ui/dialog";
import { button, card, field, fill, form, h, nameOf, note, row } from "../ui/dom";
import { refresh } from "../ui/shell";
import { toast } from "../ui/toast";

export const nameInput = (value = "") => h("input", { value, required: true, autocomplete: "off" });

export function nameForm(api: Api, displayName?: string) {
  const name = nameInput(displayName);
  const save = async () => {
    await api.players.updatePlayer({ displayName: name.value.trim() });
    toast("Your name is saved.");
  };
  return form(save, "Save", field("Your name", name));
}

export function devicesCard(api: Api, scope: AbortSignal) {
  const made = row(
    button("Get a code", async () => {
      const { linkCode } = await api.players.createLinkCode({});
      fill(
        made,
        h("b", "code", linkCode),
        note("Enter it on the other device within ten minutes."),
      );
    }),
  );
  const code = h("input", { required: true, autocomplete: "off", spellcheck: false });
  const use = async () => {
    const warning = "This browser becomes that player, and loses the way back to its present one.";
    if (!(await confirmed(scope, "Switch player?", warning, "Switch"))) return;
    const { player } = await client.signInWithLinkCode(code.value, { signal: scope });
    toast(["You are now ", nameOf(player.displayName), "."]);
    refresh();
  };
  return card(
    "Play on another device",
    note("Your player lives in this browser. A code carries it to another."),
    made,
    form(use, "Use code", field("Or enter a code", code)),
  );
}

export function dataCard(api: Api, scope: AbortSignal) {
  const save = () =>
    downloadPlayerFile("stonecutter-player.json", (pageToken) =>
      api.players.exportPlayer({ pageToken }),
    );
  const erase = async () => {
    if (
      !(await confirmed(
        scope,
        "Delete your player?",
        "Your runs and scores are erased for good.",
        "Delete",
      ))
    )
      return;
    await api.players.deletePlayer({});
    location.assign("#/");
  };
  return card(
    "Your data",
    row(button("Download it", save), button("Delete my player", erase, "danger")),
  );
}
