// Where a level stands, and the way to withdraw it or bring it back.
import { type LevelStats, LevelUse } from "@stonecutter/client/messages";
import { gameTitleOf } from "../../games/lookup";
import { h } from "../../ui/dom";
import type { Admin } from "../access";
import { addressOf } from "../common/address";
import { changeButton } from "../common/change";
import { itemLink, tag } from "../common/layout";

const uses: Partial<Record<LevelUse, string>> = {
  [LevelUse.RESERVED]: "Secret reserve",
  [LevelUse.PRIVATE]: "Private",
  [LevelUse.DAILY]: "Of a day",
  [LevelUse.RACE]: "Of a race",
  [LevelUse.FRESH]: "Of a playlist",
};

// Levels of other uses are never dealt again, so there is nothing to retire.
const effects: Partial<Record<LevelUse, [retired: string, back: string]>> = {
  [LevelUse.CATALOGUE]: [
    "It is no longer dealt. Whoever has it now can finish it, and a playlist's list keeps it.",
    "It is dealt to players again.",
  ],
  [LevelUse.RESERVED]: [
    "It leaves the reserve, and stays secret.",
    "It returns to the secret reserve.",
  ],
  [LevelUse.PRIVATE]: ["No new playlist can name it.", "Playlists can name it again."],
};

export const levelAddress = (id: string) => addressOf("level", id);

export const levelLink = (id: string) => itemLink(h("code", "", id), levelAddress(id));

export function levelTags({ use, retired }: LevelStats) {
  const kept = uses[use];
  return [
    kept ? tag(kept, "warning") : !retired && tag("In play", "good"),
    retired && tag("Retired", "bad"),
  ];
}

export function retireButton(admin: Admin, level: LevelStats) {
  const { id, retired: undo, use } = level;
  const effect = effects[use]?.[undo ? 1 : 0];
  if (!effect) return undefined;
  const verb = undo ? "Bring back" : "Retire";
  return changeButton(admin, {
    verb,
    question: `${verb} this level of ${gameTitleOf(level)}?`,
    effect: `It is ${id}, rated ${level.difficulty}. ${effect}${undo ? "" : " It can be brought back."}`,
    async make(calls) {
      await calls.retireLevels({ ids: [id], undo });
      return `The level is ${undo ? "back" : "retired"}.`;
    },
  });
}
