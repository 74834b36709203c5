/** How a try is to be judged. A game heeds what applies to it. */
export interface Judging {
  assist: boolean;
  /** Holds a try to the budget of steps that a run allows. */
  budgeted: boolean;
}
