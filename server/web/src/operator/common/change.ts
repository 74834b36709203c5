// The one way in which the console changes anything: ask, do it once, say so, and show the result.
import { confirmed } from "../../ui/dialog";
import { button, type Child, field, fill, h } from "../../ui/dom";
import { isCancellation, messageOf } from "../../ui/errors";
import { refresh } from "../../ui/shell";
import { toast } from "../../ui/toast";
import type { Admin } from "../access";

export interface Change {
  /** On the button, and on the one that confirms it. */
  verb: string;
  /** The button's own words, where the verb is too few. */
  label?: string;
  style?: string;
  /** Names whom or what it is done to. */
  question: Child | Child[];
  effect: Child | Child[];
  fields?: Child[];
  /** The method takes a reason for the audit log. */
  takesReason?: boolean;
  /** Makes the change, and says what came of it. */
  make(calls: Admin["lasting"], reason: string): Promise<Child | Child[]>;
  /** In place of showing the view afresh. */
  afterwards?(): void;
}

const longestReason = 500;

// A change ends by refreshing its view, which would close the dialog of a second one.
let underWay = false;

/** Enter confirms, but not in an empty field, where it may be the press that opened the dialog. */
function confirmOnEnter(event: KeyboardEvent): void {
  const { key, isComposing, repeat, target } = event;
  if (key !== "Enter" || isComposing || repeat) return;
  if (!(target instanceof HTMLInputElement) || !target.value) return;
  event.preventDefault();
  target.closest("dialog")?.close("yes");
}

async function askAndMake(admin: Admin, change: Change): Promise<void> {
  if (underWay) return toast("The last change is still under way.");
  const { verb, question, effect, fields = [], afterwards = refresh } = change;
  const reason = h("input", { maxLength: longestReason });
  const refusal = h("p", "refusal");
  refusal.setAttribute("role", "alert");
  const extra = [...fields, change.takesReason && field("Reason, for the audit log", reason)];
  for (const each of extra) if (each instanceof HTMLElement) each.onkeydown = confirmOnEnter;
  const address = location.hash;
  // After a refusal it asks again, with all that was typed.
  while (await confirmed(admin.scope, question, effect, verb, ...extra, refusal)) {
    underWay = true;
    try {
      toast(await change.make(admin.lasting, reason.value.trim()));
      if (!admin.scope.aborted) afterwards();
      else if (location.hash === address) refresh();
      return;
    } catch (error) {
      if (admin.scope.aborted || isCancellation(error)) throw error;
      fill(refusal, messageOf(error));
    } finally {
      underWay = false;
    }
  }
}

export const changeButton = (admin: Admin, change: Change) =>
  button(change.label ?? change.verb, () => askAndMake(admin, change), change.style);
