import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";

/** The server's time, since a device's own may be far out. */
export class ServerClock {
  private offset = Date.now() - performance.now();

  set(serverTime?: Timestamp): void {
    if (serverTime) this.offset = timestampMs(serverTime) - performance.now();
  }

  /** In milliseconds, and never negative. */
  until(time: Timestamp): number {
    return Math.max(0, timestampMs(time) - this.offset - performance.now());
  }
}
