import { downloadPlayerFile } from "../../connection/player_file";
import { type Child, field, h, nameOf } from "../../ui/dom";
import type { Admin } from "../access";
import { changeButton } from "../common/change";
import type { Someone } from "./identity";

/** Ban, or Unban for a player who is banned. `why` is what they are suspected of. */
export function banButton(admin: Admin, player: Someone, why?: Child) {
  const { id: playerId, displayName, banned } = player;
  const verb = banned ? "Unban" : "Ban";
  return changeButton(admin, {
    verb,
    question: [`${verb} `, nameOf(displayName), "?"],
    effect: banned
      ? "They can play again, and their counted runs return to the boards."
      : "They leave every board and cannot play, until they are unbanned.",
    fields: [why],
    takesReason: true,
    async make(calls, reason) {
      await (banned ? calls.unbanPlayer : calls.banPlayer)({ playerId, reason });
      return [nameOf(displayName), banned ? " is no longer banned." : " is banned."];
    },
  });
}

export function renameButton(admin: Admin, { id: playerId, displayName }: Someone) {
  const name = h("input", { value: displayName, dir: "auto" });
  return changeButton(admin, {
    verb: "Rename",
    question: ["Rename ", nameOf(displayName), "?"],
    effect: "Every board shows the new name. The audit log keeps the old one.",
    fields: [field("New name", name)],
    takesReason: true,
    async make(calls, reason) {
      await calls.renamePlayer({ playerId, displayName: name.value, reason });
      return [nameOf(displayName), " is now ", nameOf(name.value), "."];
    },
  });
}

export function exportButton(admin: Admin, { id: playerId, displayName }: Someone) {
  return changeButton(admin, {
    verb: "Export",
    question: ["Export the data of ", nameOf(displayName), "?"],
    effect: "You get a file of all that is kept about them. The audit log notes it.",
    async make(calls) {
      await downloadPlayerFile(
        `stonecutter-player-${playerId}.json`,
        async (pageToken) => (await calls.exportPlayer({ playerId, pageToken })).page,
      );
      return ["The data of ", nameOf(displayName), " is downloaded."];
    },
  });
}

export function deleteButton(admin: Admin, { id: playerId, displayName }: Someone) {
  return changeButton(admin, {
    verb: "Delete",
    style: "danger",
    question: ["Delete ", nameOf(displayName), " for good?"],
    effect: `The player ${playerId} is erased, with every run and score. This cannot be undone, though a ban can.`,
    async make(calls) {
      await calls.deletePlayer({ playerId });
      return [nameOf(displayName), " is deleted."];
    },
    afterwards: () => location.replace("#/players"),
  });
}
