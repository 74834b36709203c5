import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { when } from "../../ui/words";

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
