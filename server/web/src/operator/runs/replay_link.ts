import { Code, type Run } from "@stonecutter/client/messages";
import { fill, h, note } from "../../ui/dom";
import { codeOf, reasonOf } from "../../ui/errors";
import { watchLink } from "../../ui/table";
import type { Admin } from "../access";
import { addressOf } from "../common/address";
import { whenSeen } from "../common/lazy";

/** It is on no board, or its levels are still secret. */
export const isNotPublic = (error: unknown) =>
  codeOf(error) === Code.NOT_FOUND || reasonOf(error) === "NOT_YET_PUBLIC";

/** The address ends with the present one, to which the replay leads back. */
const replayAddress = (runId: string) => addressOf("replay", runId) + location.hash.slice(1);

/** Support may watch only public replays, and only the server knows which those are. */
export function replayLink(admin: Admin, runId: string, run?: Run) {
  if (run?.movesRemoved) return note("Moves not kept");
  const watch = watchLink(replayAddress(runId));
  if (admin.isFull) return watch;
  const slot = h("div", "replay-slot");
  whenSeen(slot, admin.scope, async () => {
    try {
      await admin.open.boards.getReplay({ runId, pageSize: 1 });
      fill(slot, watch);
    } catch (error) {
      if (!isNotPublic(error)) throw error;
      fill(slot, note("Not public"));
    }
  });
  return slot;
}
