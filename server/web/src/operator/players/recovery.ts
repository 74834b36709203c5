import { type Device, DeviceKind } from "@stonecutter/client/messages";
import { card, fill, h, nameOf, note, row } from "../../ui/dom";
import { table } from "../../ui/table";
import { when } from "../../ui/words";
import type { Admin } from "../access";
import { changeButton } from "../common/change";
import { captioned } from "../common/layout";
import { shownOnce } from "../common/secret";
import type { Someone } from "./identity";

function deviceRow(admin: Admin, player: Someone, device: Device, isLast: boolean) {
  const kind = device.kind === DeviceKind.IDENTITY ? "identity" : "device";
  const linked = `linked ${when(device.createTime)}`;
  const unlink = changeButton(admin, {
    verb: "Unlink",
    question: [`Unlink this ${kind} from `, nameOf(player.displayName), "?"],
    effect: [
      `The ${kind} ${device.id}, ${linked}, can no longer sign in as them. All their tokens and any link code end too.`,
      isLast && " It is their last, so they will need a new link code to get back in.",
    ],
    takesReason: true,
    async make(calls, reason) {
      await calls.unlinkDevice({ playerId: player.id, deviceId: device.id, reason });
      return `The ${kind} is unlinked.`;
    },
  });
  return { cells: [captioned(h("code", "", device.id), `The ${kind} was ${linked}`), row(unlink)] };
}

function linkCodeButton(admin: Admin, { id: playerId, displayName }: Someone, shown: HTMLElement) {
  return changeButton(admin, {
    verb: "Make a link code",
    question: ["Make a link code for ", nameOf(displayName), "?"],
    effect:
      "Whoever enters it becomes this player, so first make sure that the account is theirs. It replaces any earlier code.",
    takesReason: true,
    async make(calls, reason) {
      const { linkCode, expireTime } = await calls.createLinkCode({ playerId, reason });
      const advice = `It works once, until ${when(expireTime)}, and is not shown again.`;
      fill(shown, shownOnce(linkCode, advice));
      return "The link code is made.";
    },
    afterwards: () => shown.scrollIntoView({ block: "nearest" }),
  });
}

export function devicesCard(admin: Admin, player: Someone, devices: Device[]) {
  const rows = devices.map((device) => deviceRow(admin, player, device, devices.length === 1));
  const code = h("div");
  return card(
    "Devices",
    rows.length > 0 ? table([], rows).element : note("They have no way to sign in."),
    note("To recover an account, unlink any thief's device first, and then make a link code."),
    row(linkCodeButton(admin, player, code)),
    code,
  );
}
