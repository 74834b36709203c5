import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { type Playlist, PlaylistState, Repeat } from "@stonecutter/client/messages";
import { field, form, h, link, note, row } from "../../ui/dom";
import { type Span, spanOf } from "../../ui/words";
import { filterBar } from "../common/filters";

export interface Period extends Span {
  /** Its first day in the playlist's zone, such as 2027-01-08. */
  day: string;
}

const dayMs = 86_400_000;

/** A second time that is absent is never. */
export const isBefore = (a?: Timestamp, b?: Timestamp) =>
  a !== undefined && (b === undefined || timestampMs(a) < timestampMs(b));

/** By the server's clock, which the playlist's state and current period tell. */
export function hasOpened(playlist: Playlist, period: Period): boolean {
  if (playlist.state === PlaylistState.UPCOMING) return false;
  const begunBeforeClosing = isBefore(period.startTime, playlist.closeTime);
  return begunBeforeClosing && !isBefore(playlist.periodStartTime, period.startTime);
}

/** Says which period is shown, and leads to the others of a playlist that repeats. */
export function periodChooser(
  playlist: Playlist,
  period: Period,
  addressFor: (day: string) => string,
) {
  if (playlist.repeat === Repeat.UNSPECIFIED) return undefined;
  const lengthMs = playlist.repeat === Repeat.WEEKLY ? 7 * dayMs : dayMs;
  const first = Date.parse(period.day);
  const addressAfter = (periods: number) =>
    addressFor(new Date(first + periods * lengthMs).toISOString().slice(0, 10));
  const day = h("input", { type: "date", value: period.day, required: true, max: "2199-12-31" });
  const go = () =>
    location.assign(addressAfter(Math.floor((Date.parse(day.value) - first) / lengthMs)));
  return filterBar(
    form(go, "Go", field("The period of", day)),
    row(
      isBefore(playlist.startTime, period.startTime) && link("Earlier", addressAfter(-1)),
      isBefore(period.endTime, playlist.closeTime ?? playlist.endTime) &&
        link("Later", addressAfter(1)),
      note(spanOf(period)),
    ),
  );
}
