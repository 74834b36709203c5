export { type Judging, judge } from "./rules/judge.js";
export { loadRules } from "./rules/load.js";
export { RulesError } from "./rules/module.js";
export { RunState, triesPerLevel } from "./rules/run.js";
