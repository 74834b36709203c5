import { toJson } from "@bufbuild/protobuf";
import type { Api } from "@stonecutter/client";
import { ExportPlayerResponseSchema } from "@stonecutter/client/messages";
import { apiFor, client, signedIn } from "../connection/client";
import { confirmed, download, toast } from "../ui/dialog";
import { button, card, field, fill, form, h, note, row } from "../ui/dom";
import { refresh } from "../ui/shell";

export async function nameInput() {
  return h("input", { value: (await signedIn()).displayName, required: true });
}

export async function nameForm(scope: AbortSignal) {
  const name = await nameInput();
  const save = async () => {
    await apiFor(scope).players.updatePlayer({ displayName: name.value });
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
    await client.signInWithLinkCode(code.value);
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
  const save = async () => {
    const pages = [];
    let pageToken = "";
    do {
      const page = await api.players.exportPlayer({ pageToken });
      pages.push(toJson(ExportPlayerResponseSchema, page));
      pageToken = page.nextPageToken;
    } while (pageToken);
    download("stonecutter-player.json", JSON.stringify(pages, null, 2));
  };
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
