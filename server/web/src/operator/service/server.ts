import { card, note, row } from "../../ui/dom";
import type { Admin, AdminView } from "../access";
import { changeButton } from "../common/change";
import { page, refreshButton } from "../common/layout";
import { programsCard } from "./programs";
import { tokensCard } from "./tokens";

function keysCard(admin: Admin) {
  const rotate = changeButton(admin, {
    verb: "Rotate the keys",
    question: "Rotate the signing keys?",
    effect:
      "A new key signs receipts and exports from now on. The old ones stay published, so all that they signed still verifies.",
    make: async (calls) => `The key ${(await calls.rotateKeys({})).keyId} signs from now on.`,
  });
  return card(
    "Signing keys",
    note("They sign players' receipts and boards' exports."),
    row(rotate),
  );
}

export const serverView: AdminView = async (admin) => {
  const cards = await Promise.all([programsCard(admin), tokensCard(admin)]);
  return page("Server", [refreshButton()], ...cards, keysCard(admin));
};
