// The card at the end of a run.
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Mode, type Progress, Repeat, type Run, RunStatus } from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../connection/client";
import { entryOf } from "../connection/lookups";
import { largestPage } from "../connection/pages";
import { type Course, requestOf } from "../play/course";
import { type Child, fill, h, link, note } from "../ui/dom";
import { count, number, ordinal } from "../ui/words";

/** The board that a run is on, and how a place there reads. */
function boardOf({ game, mode, playlist }: Course, { endTime }: Progress, periodOver: boolean) {
  if (playlist) return { board: playlist.board, period: "" };
  if (mode === Mode.ENDLESS || !endTime)
    return { board: `${game.name}.weekly`, period: " this week" };
  const day = new Date(timestampMs(endTime) - 1).toISOString().slice(0, 10);
  return { board: `${game.name}.daily.${day}`, period: periodOver ? " that day" : " today" };
}

/** The board that holds a player's best of all time, if the mode has one. */
function lastingBoardOf({ game, mode, playlist }: Course): string | undefined {
  if (mode === Mode.ENDLESS) return `${game.name}.all-time`;
  return playlist?.repeat === Repeat.UNSPECIFIED ? playlist.board : undefined;
}

function bestAmong(runs: Run[]) {
  const counted = runs.filter(({ status, score }) => status === RunStatus.COUNTED && score > 0);
  // Of equal scores the first stays the best.
  const [best] = counted.reverse().sort((a, b) => b.score - a.score);
  return best && { runId: best.id, score: best.score };
}

const offTheBoards: Partial<Record<RunStatus, string>> = {
  [RunStatus.HELD]: "This run is held for review, so it is on no board yet.",
  [RunStatus.VOIDED]: "A moderator has voided this run, so it is on no board.",
};

/** The score at once, and then the player's best and their place, as the server gives them. */
export function resultOf(
  course: Course,
  progress: Progress,
  periodOver: boolean,
  scope: AbortSignal,
): Child[] {
  const [total, levels] = [h("b", "total"), note()];
  const showScore = ({ score, levelsBeaten }: Progress | Run) => {
    fill(total, number(score));
    fill(levels, `points, from ${count(levelsBeaten, "level")}`);
  };
  const standing = h("div", "standing");
  const findStanding = async () => {
    const api = apiFor(scope);
    const { id } = await signedIn();
    const lasting = lastingBoardOf(course);
    const pageSize = lasting ? 2 : largestPage;
    const { runs, nextPageToken } = await api.play.listRuns({ ...requestOf(course), pageSize });
    const run = runs.find((each) => each.id === progress.runId);
    // Its last move may have counted just as the period turned.
    if (run) showScore(run);
    const { board, period } = boardOf(course, progress, periodOver);
    const [best, own] = await Promise.all([
      lasting ? entryOf(api, lasting, id) : bestAmong(runs),
      board ? entryOf(api, board, id) : undefined,
    ]);
    const place = own && `You are ${ordinal(own.rank)} of ${number(own.totalSize)}${period}`;
    const among = !lasting && nextPageToken ? ` of your last ${runs.length} runs` : "";
    const warning = run && offTheBoards[run.status];
    fill(
      standing,
      warning && note(warning),
      best?.runId === progress.runId
        ? h("b", "best", among ? `The best${among}!` : "A new personal best!")
        : best && note(`Your best${among} is ${number(best.score)}.`),
      place && link(place, `#/boards/${board}`, "button plain quiet"),
    );
  };
  showScore(progress);
  void findStanding();
  return [total, levels, standing];
}
