import { ImportStatus, type Level, LevelUse } from "@stonecutter/client/messages";
import { Stored } from "../../connection/storage";
import { button, type Child, fill, h, link, note, row, select } from "../../ui/dom";
import { reasonOf } from "../../ui/errors";
import { statusBox } from "../../ui/status_box";
import type { Admin } from "../access";
import { problemOf } from "./check";
import { puzzleKey } from "./wins";

const choices: [LevelUse, string][] = [
  [LevelUse.CATALOGUE, "Open: the catalogue"],
  [LevelUse.RESERVED, "Secret: for a race"],
  [LevelUse.PRIVATE, "Private: for a playlist"],
];

const places: Record<LevelUse, string> = {
  [LevelUse.UNSPECIFIED]: "on the server",
  [LevelUse.CATALOGUE]: "in the catalogue",
  [LevelUse.RESERVED]: "in the secret reserve",
  [LevelUse.PRIVATE]: "privately, for a playlist",
  [LevelUse.DAILY]: "in a daily challenge",
  [LevelUse.RACE]: "in a race",
  [LevelUse.FRESH]: "in a playlist",
};

/** A valid draft, with the level that it makes. */
export interface Candidate {
  draft: unknown;
  level: Level;
}

/** A level that the server holds. */
export interface Published {
  id: string;
  use: LevelUse;
  retired: boolean;
}

/** A press of Publish, and what has come of it so far. */
interface Sending extends Candidate {
  asked: LevelUse;
  published?: Published;
  failure?: unknown;
}

/** Publishes a draft, and says what became of the one that was sent, whatever is edited since. */
export class Publishing {
  private readonly use = select(choices.map(([use, label]) => [label, `${use}`]));
  private readonly send = button("Publish", () => this.publish(), "primary");
  readonly controls = row(this.use, this.send);
  readonly result = h("div", "editor-result");
  /** Written so that other tabs hear that the server has changed. */
  readonly changedAt = new Stored<number>("editor.publishedAt");
  private present?: Candidate;
  private published?: Published;
  private sending?: Sending;
  private shown?: string;

  constructor(
    private readonly admin: Admin,
    private readonly gameName: string,
    private readonly reopen: (draft: unknown) => void,
  ) {
    // Or else a reload would open a secret level to everyone, which cannot be taken back.
    const lastChoice = new Stored<number>("editor.use");
    this.use.selectedIndex = Math.max(
      0,
      choices.findIndex(([use]) => use === lastChoice.get()),
    );
    this.use.onchange = () => lastChoice.set(Number(this.use.value));
    this.use.setAttribute("aria-label", "Publish as");
    this.result.setAttribute("role", "status");
  }

  /** `published` is the present level, if the server is known to hold it. */
  update(present: Candidate | undefined, fit: boolean, published?: Published): void {
    const { sending } = this;
    // A new check knows better than an old reply.
    if (
      sending &&
      published &&
      published !== this.published &&
      published.id === sending.published?.id
    )
      sending.published = published;
    this.present = present;
    this.published = published;
    this.send.disabled = !fit;
    this.render();
  }

  /** Makes a change higher up the page, without letting it push the result out of view. */
  keepingInView(change: () => void): void {
    const { height, bottom } = this.result.getBoundingClientRect();
    change();
    if (height > 0 && bottom <= innerHeight) this.reveal();
  }

  private async publish(): Promise<void> {
    if (!this.present) return;
    const asked: LevelUse = Number(this.use.value);
    const sending: Sending = { ...this.present, asked };
    this.sending = sending;
    this.render();
    try {
      const { results } = await this.admin.importLevels({
        levels: [sending.level],
        reserve: asked === LevelUse.RESERVED,
        private: asked === LevelUse.PRIVATE,
      });
      for (const { id, use, status } of results) {
        sending.published = { id, use, retired: status === ImportStatus.RETIRED };
      }
      this.changedAt.set(Date.now());
    } catch (error) {
      sending.failure = error;
    }
    this.render();
    this.reveal();
  }

  private reveal(): void {
    // Not from under a finger that is dragging.
    if (!document.querySelector("canvas:active, input:active"))
      this.result.scrollIntoView({ block: "nearest" });
  }

  private async bringBack(published: Published): Promise<void> {
    await this.admin.retireLevels({ ids: [published.id], undo: true });
    this.changedAt.set(Date.now());
    for (const each of [this.published, this.sending?.published])
      if (each?.id === published.id) each.retired = false;
    this.render();
  }

  private render(): void {
    const { sending, present, published } = this;
    const isPresent = sending && present && puzzleKey(sending.level) === puzzleKey(present.level);
    const boxes = [
      published && !(isPresent && sending.published) && this.publishedBox(published),
      sending && (isPresent ? this.sendingBox(sending) : this.earlierBox(sending)),
    ];
    // Left alone, the same words are not read out again at each edit, and keep their focus.
    const words = boxes.map((box) => (box ? box.textContent : "")).join() + published?.id;
    if (words !== this.shown) fill(this.result, ...boxes);
    this.shown = words;
  }

  private earlierBox(sending: Sending) {
    const dismiss = () => {
      this.sending = undefined;
      this.render();
    };
    const box = this.sendingBox(
      sending,
      button("Reopen it", () => this.reopen(sending.draft), "small"),
      button("Dismiss", dismiss, "small"),
    );
    box.prepend(note("An earlier draft, not this one:"));
    return box;
  }

  private sendingBox({ asked, published, failure }: Sending, ...actions: Child[]) {
    if (failure) {
      // Only a refusal shows that the server did not take it.
      const title = reasonOf(failure) ? "Not published" : "It may not be published";
      return statusBox("bad", title, note(problemOf(failure)), row(...actions));
    }
    if (!published) return statusBox("neutral", "Publishing…");
    const { use, retired } = published;
    // It is as was asked, whether by this press or by an earlier one.
    if (use === asked && !retired) return this.publishedBox(published, ...actions);
    const why = [
      `It was already published ${places[use]}${retired ? ", and is retired" : ""}.`,
      use !== asked && "A level keeps its first use, so edit it into a new one.",
    ];
    return statusBox(
      "neutral",
      "Nothing changed",
      note(why.filter(Boolean).join(" ")),
      row(...this.actionsOn(published), ...actions),
    );
  }

  private publishedBox(published: Published, ...actions: Child[]) {
    const { use, retired } = published;
    const title = `Published ${places[use]}${retired ? ", and retired" : ""}`;
    const tone = retired ? "neutral" : "good";
    return statusBox(tone, title, row(...this.actionsOn(published), ...actions));
  }

  private actionsOn(published: Published): Child[] {
    const { id, use, retired } = published;
    const isOpen = use === LevelUse.CATALOGUE && !retired;
    return [
      link("Its page", `#/level/${id}`, "button small"),
      isOpen && link("Play it", `./#/practice/${this.gameName}/${id}`, "button small"),
      retired && button("Bring it back", () => this.bringBack(published), "small"),
    ];
  }
}
