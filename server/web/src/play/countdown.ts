import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { Mode } from "@stonecutter/client/messages";
import { type Child, fill, h, note } from "../ui/dom";
import { every } from "../ui/scope";
import { duration, when } from "../ui/words";
import type { ServerClock } from "./server_clock";

/** The card before a race or a playlist begins. */
export function countdown(
  mode: Mode,
  startTime: Timestamp | undefined,
  clock: ServerClock,
  scope: AbortSignal,
): Child[] {
  const reading = h("b", "countdown");
  every(100, scope, () => {
    const left = startTime ? clock.until(startTime) : 0;
    fill(reading, left < 60_000 ? `${Math.max(1, Math.ceil(left / 1000))}` : duration(left));
  });
  if (mode === Mode.RACE)
    return [h("h2", "", "Get ready"), reading, note("Five levels, and as many tries as you need.")];
  return [h("h2", "", "Not open yet"), reading, note(`It opens on ${when(startTime)}.`)];
}
