import type { GameInfo } from "@stonecutter/client/messages";
import { fill, h, note } from "../../ui/dom";
import { isCancellation, messageOf } from "../../ui/errors";
import { svgPicture } from "../../ui/picture";
import type { Admin } from "../access";
import { whenSeen } from "../common/lazy";

// A game that is failing is not asked for ever.
const longestDrawingMs = 20_000;

/** It is fetched when it comes into view. `game` is absent if the server lacks its program. */
export function levelPicture(admin: Admin, id: string, game?: GameInfo, solution = false) {
  const frame = h("div", "level-picture");
  if (!game?.canDraw) {
    fill(frame, note("This game draws no pictures."));
    return frame;
  }
  whenSeen(frame, admin.scope, async () => {
    try {
      const request = { id, withSolution: solution };
      const { svg } = await admin.drawLevel(request, { timeoutMs: longestDrawingMs });
      fill(frame, svgPicture(svg, solution ? "The solution" : "The level"));
    } catch (error) {
      if (!isCancellation(error)) fill(frame, note(`No picture. ${messageOf(error)}`));
    }
  });
  return frame;
}
