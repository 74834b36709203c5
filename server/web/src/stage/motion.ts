const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether decoration may move. What the rules move always does. */
export const decorates = () => !reduced.matches;
