import { card, field, form, h, narrowPage, note } from "../ui/dom";
import { refresh } from "../ui/shell";
import { noteBox } from "../ui/status_box";
import { adminWith, storedToken } from "./access";

/** `lapsed` says that the tab had a token, which no longer works. */
export function signInPage(scope: AbortSignal, lapsed = false) {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const signIn = async () => {
    const token = input.value.trim();
    if (!(await adminWith(token, scope))) throw new Error("the server does not accept this token");
    storedToken.set(token);
    refresh();
  };
  return narrowPage(
    lapsed && noteBox("bad", "You are signed out", "The server no longer accepts your token."),
    card(
      "Operators",
      note(
        "Use your own token, or the one in admin.token in the server's data folder. This tab keeps it until it is closed.",
      ),
      form(signIn, "Sign in", field("Admin token", input)),
    ),
  );
}
