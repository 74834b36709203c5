// Who may see what, in the menu and at each address.
import { card, h, link, narrowPage, note, row } from "../ui/dom";
import { type Menu, refresh, showMenu, type View } from "../ui/shell";
import { type Admin, type AdminView, adminWith, storedToken } from "./access";
import { decoded } from "./common/address";
import { signInPage } from "./sign_in";

/** An item of the menu, which leads to the first of its views. */
export interface Section {
  label: string;
  views: Record<string, AdminView>;
  forSupport?: boolean;
}

const isOpenTo = (admin: Admin, section: Section) => admin.isFull || section.forSupport;

function menuOf(admin: Admin, sections: Section[]): Menu {
  const items = sections
    .filter((section) => isOpenTo(admin, section))
    .map(({ label, views }): Menu[number] => {
      const [first = "", ...others] = Object.keys(views);
      return [label, first, ...others];
    });
  return [...items, ["Sign out", "sign-out"]];
}

const signedInAs = h("p", "signed-in");

function showWho(admin?: Admin): void {
  signedInAs.hidden = !admin;
  signedInAs.title = admin ? `${admin.name} (${admin.isFull ? "full" : "support"})` : "";
  signedInAs.textContent = admin ? `Signed in as ${signedInAs.title}` : "";
  document.querySelector(".site .brand")?.after(signedInAs);
}

export const refusalPage = (text: string) =>
  narrowPage(card("This needs a full token", note(text), row(link("Home", "#/"))));

/** The sections' views, each behind the sign-in, and the way out. */
export function guardedViews(sections: Section[]): Record<string, View> {
  const guarded =
    (section: Section, view: AdminView): View =>
    async (scope, ...parts) => {
      const token = storedToken.get();
      const admin = token ? await adminWith(token, scope) : undefined;
      showWho(admin);
      showMenu(admin ? menuOf(admin, sections) : []);
      if (!admin) {
        storedToken.set(undefined);
        return signInPage(scope, token !== undefined);
      }
      if (!isOpenTo(admin, section))
        return refusalPage("Yours is for support, which cannot open this part of the console.");
      return view(admin, scope, ...parts.map(decoded));
    };
  const entries = sections.flatMap((section) =>
    Object.entries(section.views).map(([name, view]) => [name, guarded(section, view)]),
  );
  const views: Record<string, View> = Object.fromEntries(entries);
  const signOut: View = (scope) => {
    storedToken.set(undefined);
    history.replaceState(null, "", "#/");
    refresh();
    return signInPage(scope);
  };
  return { ...views, "sign-out": signOut };
}
