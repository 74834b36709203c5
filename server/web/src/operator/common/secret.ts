import { button, type Child, h, note, row } from "../../ui/dom";
import { toast } from "../../ui/toast";

/** A code or a token that the server shows only once. */
export function shownOnce(secret: string, ...advice: Child[]) {
  const text = h("b", "code", secret);
  const copy = async () => {
    getSelection()?.selectAllChildren(text);
    await navigator.clipboard.writeText(secret);
    toast("Copied.");
  };
  // A page that is not served over HTTPS has no clipboard.
  const line = row(text, isSecureContext && button("Copy", copy, "small"));
  return h("div", "status-box neutral shown-once", line, note(...advice));
}
