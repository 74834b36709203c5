import { browserStore } from "@stonecutter/client";
import { type AdminApi, adminApi } from "@stonecutter/client/admin";
import { Code } from "@stonecutter/client/messages";
import { connection } from "../connection/options";
import { Stored } from "../connection/storage";
import { card, field, form, h, note } from "../ui/dom";
import { codeOf } from "../ui/errors";
import { refresh, type View } from "../ui/shell";

export type Admin = AdminApi;
export type AdminView = (admin: Admin, ...rest: Parameters<View>) => ReturnType<View>;

// It goes when the tab is closed.
const stored = new Stored<string>("adminToken", browserStore("sessionStorage"));

const adminFor = (token: string, signal: AbortSignal) => adminApi({ ...connection, token, signal });

async function accepts(admin: Admin): Promise<boolean> {
  try {
    await admin.listAuditEvents({ pageSize: 1 });
    return true;
  } catch (error) {
    const code = codeOf(error);
    if (code === Code.UNAUTHENTICATED || code === Code.PERMISSION_DENIED) return false;
    throw error;
  }
}

function signInPage(scope: AbortSignal) {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const signIn = async () => {
    const token = input.value.trim();
    // A header cannot carry other characters.
    if (!/^[ -~]+$/.test(token) || !(await accepts(adminFor(token, scope)))) {
      throw new Error("the server does not accept this token");
    }
    stored.set(token);
    refresh();
  };
  const where = note(
    "The token is in admin.token, in the server's data folder. This tab keeps it until it is closed.",
  );
  return h(
    "div",
    "page narrow",
    card("Operators", where, form(signIn, "Sign in", field("Admin token", input))),
  );
}

export function behindToken(view: AdminView): View {
  return async (scope, ...parts) => {
    const token = stored.get();
    const admin = token ? adminFor(token, scope) : undefined;
    return admin && (await accepts(admin)) ? view(admin, scope, ...parts) : signInPage(scope);
  };
}

export const signOutView: View = (scope) => {
  stored.set(undefined);
  history.replaceState(null, "", "#/");
  return signInPage(scope);
};
