import { AdminRole, type AdminToken } from "@stonecutter/client/messages";
import { card, field, h, note, row, select } from "../../ui/dom";
import { table } from "../../ui/table";
import { when } from "../../ui/words";
import type { Admin } from "../access";
import { changeButton } from "../common/change";
import { captioned, tag, typed } from "../common/layout";
import { shownOnce } from "../common/secret";

function rowOf(admin: Admin, { name, role, createTime }: AdminToken) {
  const revoke = changeButton(admin, {
    verb: "Revoke",
    style: "danger",
    question: `Revoke the token of ${name}?`,
    effect: [
      "It stops working at once, for good. They can be given a new one.",
      name === admin.name && " It is your own, so you will be signed out.",
    ],
    takesReason: true,
    async make(calls, reason) {
      await calls.revokeAdminToken({ name, reason });
      return `The token of ${name} is revoked.`;
    },
  });
  const roleTag = role === AdminRole.FULL ? tag("Full", "warning") : tag("Support");
  return { cells: [captioned([typed(name), roleTag], `Made ${when(createTime)}`), row(revoke)] };
}

export async function tokensCard(admin: Admin) {
  const { adminTokens } = await admin.listAdminTokens({});
  const tokens = table(
    [],
    adminTokens.map((token) => rowOf(admin, token)),
  );
  tokens.element.hidden = adminTokens.length === 0;
  const name = h("input", { maxLength: 64, autocapitalize: "off", spellcheck: false });
  const role = select([
    ["Support: players, flags and results", `${AdminRole.SUPPORT}`],
    ["Full: everything", `${AdminRole.FULL}`],
  ]);
  const made = h("div");
  const create = changeButton(admin, {
    verb: "Create",
    label: "New token",
    question: "Create an admin token?",
    effect: "The audit log calls its holder by this name.",
    fields: [field("Name", name), field("Role", role)],
    async make(calls) {
      const asked = { name: name.value.trim(), role: Number(role.value) };
      const { token, adminToken } = await calls.createAdminToken(asked);
      if (adminToken) tokens.add(rowOf(admin, adminToken));
      tokens.element.hidden = false;
      made.append(shownOnce(token, `This is the token of ${asked.name}. It is not shown again.`));
      name.value = "";
      return `The token of ${asked.name} is made.`;
    },
    afterwards: () => made.lastElementChild?.scrollIntoView({ block: "nearest" }),
  });
  return card(
    "Admin tokens",
    note("Give each person and script their own. The server's own, admin, is not listed."),
    tokens.element,
    row(create),
    made,
  );
}
