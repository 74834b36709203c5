// The levels of each filter, in each order.
import { LevelOrder, type LevelStats, LevelUse } from "@stonecutter/client/messages";
import { pagesOf } from "../../connection/pages";
import type { Admin } from "../access";

type Request = Parameters<Admin["listLevelStats"]>[0];
type Measure = (level: LevelStats) => number;

export interface Listing {
  levels: LevelStats[];
  nextPageToken: string;
  truncated: boolean;
}

export const filters: Record<string, [label: string, asked: Request]> = {
  "in-play": ["In play", { use: LevelUse.CATALOGUE, retired: false }],
  published: ["Published by operators", { imported: true }],
  reserve: ["Secret reserve", { use: LevelUse.RESERVED, retired: false }],
  private: ["Private", { use: LevelUse.PRIVATE, retired: false }],
  retired: ["Retired", { retired: true }],
  withdrawn: ["Retired from the reserve", { use: LevelUse.RESERVED, retired: true }],
  daily: ["Of days", { use: LevelUse.DAILY }],
  races: ["Of races", { use: LevelUse.RACE }],
  fresh: ["Of playlists", { use: LevelUse.FRESH }],
};

// As `catalogue levels` does, so that one unlucky player does not put a level first.
const perPlayer =
  (measure: Measure): Measure =>
  (level) =>
    measure(level) / (level.players + 5);

/** The server has some orders. In the rest the highest measure comes first. */
export const orders: Record<string, [label: string, order: LevelOrder | Measure]> = {
  newest: ["Newest", LevelOrder.NEWEST],
  oldest: ["Oldest", LevelOrder.OLDEST],
  players: ["Most played", LevelOrder.MOST_PLAYED],
  hardest: ["Learned: hardest", LevelOrder.HARDEST],
  easiest: ["Learned: easiest", LevelOrder.EASIEST],
  "rated-hardest": ["Rated: hardest", (level) => level.difficulty],
  "rated-easiest": ["Rated: easiest", (level) => -level.difficulty],
  misrated: ["Most misrated", LevelOrder.MOST_MISRATED],
  failed: ["Most failed at first", perPlayer((level) => level.players - level.firstTryWins)],
  skipped: ["Most skipped", perPlayer((level) => level.skips)],
  "lost-runs": ["Most runs lost", perPlayer((level) => level.lostRuns)],
};

const pageSize = 24;

export const truncationNote = "There are over 5,000 such levels, so the least played are left out.";

/** All that the server ranks, which is at most 5,000. */
export async function mostPlayed(admin: Admin, asked: Request) {
  const levels: LevelStats[] = [];
  let truncated = false;
  const list = (pageToken: string) =>
    admin.listLevelStats({ ...asked, order: LevelOrder.MOST_PLAYED, pageToken });
  for await (const page of pagesOf(list)) {
    levels.push(...page.levels);
    truncated ||= page.truncated;
  }
  return { levels, truncated };
}

/** Gives the way to fetch each page. */
export async function listerOf(admin: Admin, asked: Request, order: LevelOrder | Measure) {
  if (typeof order !== "function") {
    return (pageToken: string): Promise<Listing> =>
      admin.listLevelStats({ ...asked, order, pageSize, pageToken });
  }
  const { levels, truncated } = await mostPlayed(admin, asked);
  levels.sort((a, b) => order(b) - order(a));
  return async (pageToken: string): Promise<Listing> => {
    const [start, end] = [Number(pageToken), Number(pageToken) + pageSize];
    const nextPageToken = end < levels.length ? `${end}` : "";
    return { levels: levels.slice(start, end), nextPageToken, truncated };
  };
}
