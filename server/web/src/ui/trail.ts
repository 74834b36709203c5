// The views by which the visitor came to this one, so that going back finds each as it was left.

export interface Place {
  readonly address: string;
  scrollTop: number;
  /** How many pages each of its lists had loaded. */
  readonly pages: Map<string, number>;
}

const longestTrail = 20;
const trail: Place[] = [];

/** Call it as a view opens. The place is new, unless this is a step back or a refresh. */
export function arriveAt(address: string): Place {
  if (trail.at(-2)?.address === address) trail.pop();
  const known = trail.at(-1);
  if (known?.address === address) return known;
  const place = { address, scrollTop: 0, pages: new Map() };
  if (trail.push(place) > longestTrail) trail.shift();
  return place;
}

export const presentPlace = (): Place | undefined => trail.at(-1);

/** Nothing if the visitor came straight here. */
export const previousAddress = (): string | undefined => trail.at(-2)?.address;
