import { type GameProgram, ProgramState } from "@stonecutter/client/messages";
import { card, h, note } from "../../ui/dom";
import { noteBox } from "../../ui/status_box";
import { number, when } from "../../ui/words";
import type { Admin } from "../access";
import { figures, tag, typed } from "../common/layout";

const causes = new Map(
  Object.entries({
    crash: "Crashes",
    timeout: "Timeouts",
    bad_output: "Bad output",
    error: "Errors",
    no_start: "Failed starts",
  }),
);

function healthOf(program: GameProgram) {
  const { title, gameName, state, failures, lastFailure } = program;
  const heading = (...rest: HTMLElement[]) => h("h3", "", typed(title || gameName), ...rest);
  if (state === ProgramState.ABSENT) {
    const why = "The database has this game, but the server was started without its program.";
    return h("div", "program", heading(tag("Absent", "warning")), note(why));
  }
  const failing = state === ProgramState.FAILING;
  const counts = failures.map(({ cause, count }) => [causes.get(cause) ?? cause, count]);
  return h(
    "div",
    "program",
    heading(failing ? tag("Failing", "bad") : tag("Answering", "good")),
    figures({
      Version: program.rulesVersion,
      Processes: program.processes,
      Starts: program.starts,
      "Tries judged": number(program.triesJudged),
      ...Object.fromEntries(counts),
    }),
    lastFailure &&
      noteBox(
        failing ? "bad" : "neutral",
        `Last failure, ${when(lastFailure.time)}`,
        typed(lastFailure.detail || lastFailure.cause),
      ),
  );
}

export async function programsCard(admin: Admin) {
  const { programs, startTime } = await admin.listGamePrograms({});
  const about =
    programs.length > 0
      ? `Counted by the replica that answered, since it started: ${when(startTime)}.`
      : "There is none. The built-in games need no program; --game-program adds a studio's.";
  return card("Game programs", note(about), ...programs.map(healthOf));
}
