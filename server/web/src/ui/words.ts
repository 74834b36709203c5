import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import { Grade, Mode, type Run } from "@stonecutter/client/messages";

const modeTitles: Partial<Record<Mode, string>> = {
  [Mode.DAILY]: "Daily",
  [Mode.RACE]: "Race",
  [Mode.PLAYLIST]: "Playlist",
};

export const modeTitle = (mode: Mode) => modeTitles[mode] ?? "Endless";
export const modeTitleOf = ({ mode, playlist }: Run) =>
  playlist ? `${modeTitle(mode)} ${playlist}` : modeTitle(mode);
export const gradeTitle = (grade: Grade) =>
  grade === Grade.UNSPECIFIED ? "Unrated" : (["Easy", "Medium", "Hard"][grade - 1] ?? "Extreme");

export const number = (value: number | bigint) => value.toLocaleString("en");
export const percent = (share: number) => `${Math.round(100 * share)}%`;
export const count = (value: number, one: string, many = `${one}s`) =>
  `${number(value)} ${value === 1 ? one : many}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function ordinal(place: number): string {
  const suffixes: Record<string, string> = { one: "st", two: "nd", few: "rd" };
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  return `${number(place)}${suffixes[form] ?? "th"}`;
}

export function when(time?: Timestamp): string {
  if (!time) return "";
  return timestampDate(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export interface Span {
  startTime?: Timestamp;
  endTime?: Timestamp;
}

export function spanOf({ startTime, endTime }: Span): string {
  if (!startTime) return "All time";
  return endTime
    ? `${when(startTime)} to ${when(endTime)}`
    : `From ${when(startTime)}, with no end`;
}

export const timeOfDay = (time?: Timestamp) =>
  time ? timestampDate(time).toLocaleTimeString("en-GB") : "";

export function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 48 * 60) return `${Math.floor(minutes / (24 * 60))} days`;
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
