// The loop of play: the page predicts a win, and the server has the last word.
import { customMove, StonecutterError } from "@stonecutter/client";
import type { Progress } from "@stonecutter/client/messages";
import { type Slide, writeSlides } from "../src/rules.js";
import { client, gameName } from "./client.js";
import { byId, sentenceOf } from "./dom.js";
import { boardOf, type Game, gameOf, load, predict, save, withSlide } from "./game.js";
import { showLeaders } from "./leaders.js";
import { Lot } from "./lot.js";
import { advise, buttons, showPanel, showVerdict } from "./panel.js";

type Move = Parameters<typeof client.play.submitMove>[0]["move"];

const VERDICT_MILLISECONDS = 1_400;

let game: Game | undefined;
/** A move is on its way, or its verdict is on screen. */
let busy = false;
const lot = new Lot(byId("lot"), (slide) => edit((now) => withSlide(now, slide).slides));

function show(problem?: string): void {
  if (!game) return;
  lot.show(game.levelId, boardOf(game), !busy);
  showPanel(game, !busy, problem);
}

function enter(next: Game, problem?: string): void {
  game = next;
  show(problem);
  const { won, percent, detail } = predict(next);
  if (!won || busy) return;
  showVerdict(percent === 100 ? "Perfect!" : "Out!", detail);
  void submit(customMove(writeSlides(next.slides)));
}

function edit(slidesOf: (now: Game) => Slide[]): void {
  if (!game || busy) return;
  const next = { ...game, slides: slidesOf(game) };
  save(next);
  enter(next);
}

/** Goes on from the server's progress, with any slides that were saved for that turn. */
function advance(playerId: string, progress?: Progress, problem?: string): void {
  if (!progress || busy) return;
  const saved = load();
  const dealt = gameOf(playerId, progress);
  const next =
    saved?.playerId === playerId && saved.turn === dealt.turn && saved.levelId === dealt.levelId
      ? saved
      : dealt;
  save(next);
  enter(next, problem);
  showLeaders().catch(report);
}

async function submit(move: Move): Promise<void> {
  if (!game || busy) return;
  const played = game;
  const { playerId, turn } = played;
  busy = true;
  show();
  try {
    // From here the move is in the outbox, and counts once whatever happens to this page.
    const { outcome, progress } = await client.play.submitMove({ gameName, turn, move });
    if (outcome?.won && outcome.points > 0)
      showVerdict(`+${outcome.points}`, outcome.custom?.detail);
    // Even after a skip, so that a double click is not two.
    await new Promise((done) => setTimeout(done, outcome?.won ? VERDICT_MILLISECONDS : 400));
    finish();
    // Another tab may have played on while this one waited.
    const saved = load();
    if (saved?.playerId === playerId && saved.turn > (progress?.turn ?? 0)) await catchUp();
    else advance(playerId, progress);
  } catch (error) {
    // Or a win that is refused would be sent for ever.
    game = { ...played, slides: [] };
    if (load()?.turn === turn) save(game);
    finish();
    const stale = error instanceof StonecutterError && error.reason === "STALE_TURN";
    await catchUp(
      stale ? "The game had moved on elsewhere, so that did not count." : sentenceOf(error),
    );
  }
}

function finish(): void {
  busy = false;
  showVerdict();
}

async function catchUp(problem?: string): Promise<void> {
  show(problem);
  try {
    const { player } = await client.signIn();
    // The level on screen may be that of a player who has since been deleted.
    if (game?.playerId !== player.id) game = undefined;
    const { progress } = await client.play.getCurrentLevel({ gameName });
    advance(player.id, progress, problem);
  } catch (error) {
    report(error);
  }
}

const report = (error: unknown): void => advise(sentenceOf(error), true);

buttons.undo.onclick = () => edit(({ slides }) => slides.slice(0, -1));
buttons.reset.onclick = () => edit(() => []);
buttons.skip.onclick = () => {
  if (game?.canSkip) void submit({ kind: { case: "skip", value: {} } });
  else if (confirm("End this run? Its score stands."))
    void submit({ kind: { case: "resign", value: {} } });
};
addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (target instanceof HTMLInputElement) return;
  if (key.toLowerCase() === "z") buttons.undo.click();
  if (key.toLowerCase() === "r" && !ctrlKey && !metaKey) buttons.reset.click();
});
// Another tab has played.
addEventListener("storage", ({ key }) => {
  const saved = key === "gridlock.game" && !busy ? load() : undefined;
  if (!saved || saved.playerId !== game?.playerId) return;
  if (saved.turn !== game.turn) showLeaders().catch(report);
  enter(saved);
});

const saved = load();
if (saved && saved.playerId === (await client.currentPlayer())?.id) enter(saved);
await catchUp();
