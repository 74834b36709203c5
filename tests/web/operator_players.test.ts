import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, press, see, signInAsOperator, smallPhone } from "./support/browser";
import {
  auditLog,
  confirm,
  flaggedPlayer,
  follow,
  hostileName,
  seeHeading,
} from "./support/console";
import { perchedBirds, serve } from "./support/server";

test("a player is found, banned, unbanned, renamed, recovered and deleted on a phone", async (t) => {
  const server = await serve(t, perchedBirds(1));
  const player = await flaggedPlayer(server, hostileName);
  const page = await signInAsOperator(t, server, "players", smallPhone);
  await page.getByRole("searchbox").fill("<IMG src=x");
  await press(page, "Find");
  await see(page, player.id);
  await page.reload();
  await see(page, player.id);
  await assertAccessible(page);
  await follow(page, hostileName);
  await see(page, "1st of 1");
  await assertAccessible(page);

  await press(page, "Void");
  assert.ok((await confirm(page, "Void", { Reason: "<b>too fast</b>" })).includes(hostileName));
  await see(page, /^Voided$/);
  await press(page, "Ban");
  await assertAccessible(page);
  assert.ok((await confirm(page, "Ban", { Reason: "a bot" })).includes(`Ban ${hostileName}?`));
  await see(page, "Banned by admin");
  await press(page, "Restore");
  assert.match(await confirm(page, "Restore"), /stays off the boards/);
  await see(page, /^Off the boards$/);
  assert.doesNotMatch(await page.locator("body").innerText(), /counts again|Counted/);
  await page.goBack();
  await see(page, /^Banned$/);
  await press(page, "Unban");
  await confirm(page, "Unban", { Reason: "a mistake" });
  await page.getByText(/^Banned$/).waitFor({ state: "detached" });
  await follow(page, hostileName);
  await see(page, "1st of 1");

  // A refusal loses nothing that was typed.
  await press(page, "Rename");
  await confirm(page, "Rename", { "New name": "x".repeat(40), Reason: "markup" });
  await page.getByRole("dialog").getByRole("alert").getByText("32").waitFor();
  await page.getByLabel("New name").fill("Plain");
  await page.keyboard.press("Enter");
  await seeHeading(page, "Plain");

  await press(page, "Unlink");
  assert.match(await confirm(page, "Unlink", { Reason: "stolen" }), /It is their last/);
  await see(page, "They have no way to sign in");
  await press(page, "Make a link code");
  await confirm(page, "Make a link code");
  const linkCode = await page.locator(".shown-once .code").innerText();
  const deviceSecret = "the secret of a new device";
  const back = await server.call("PlayerService/SignIn", { deviceSecret, linkCode }, "");
  assert.equal(back.player.id, player.id);

  await press(page, "Export");
  const downloaded = page.waitForEvent("download");
  await confirm(page, "Export");
  const [first] = JSON.parse(readFileSync(await (await downloaded).path(), "utf8"));
  assert.equal(first.player.displayName, "Plain");
  assert.deepEqual(await auditLog(server, /Run|Player|Link|Device/), [
    "admin VoidRun: <b>too fast</b>",
    "admin BanPlayer: a bot",
    "admin RestoreRun",
    "admin UnbanPlayer: a mistake",
    "admin RenamePlayer: markup",
    "admin UnlinkDevice: stolen",
    "admin CreateLinkCode",
    "admin ExportPlayer",
  ]);

  await follow(page, "Audit");
  await page.getByRole("row", { name: /admin.*Voided a run.*Plain.*<b>too fast<\/b>/ }).waitFor();
  await assertAccessible(page);
  await follow(page, "Plain");
  await press(page, "Delete");
  assert.match(await confirm(page, "Delete"), /Delete Plain for good/);
  await seeHeading(page, "Players");
  await page.goto(`/admin#/player/${player.id}`);
  await see(page, "No player has this id");
});

test("a long list of flagged runs names its players, and keeps its place", async (t) => {
  const server = await serve(t, perchedBirds(1), "--hold-flagged", "on");
  await flaggedPlayer(server, "Deep down");
  await Promise.all(Array.from({ length: 54 }, (_, i) => flaggedPlayer(server, `Player ${i}`)));
  const page = await signInAsOperator(t, server, "flagged", smallPhone);
  await see(page, /^Held$/);
  await assertAccessible(page);
  await press(page, "Show more");
  const row = page.getByRole("row", { name: "Deep down" });
  const isInView = async () => {
    const box = await row.boundingBox();
    return box !== null && box.y > 0 && box.y < smallPhone.viewport.height;
  };
  await row.getByRole("button", { name: "Void" }).dblclick();
  await page.getByRole("dialog").getByRole("button", { name: "Void" }).dblclick();
  await row.getByText("Voided").waitFor();
  assert.ok(await isInView());
  await row.getByRole("button", { name: "Ban" }).click();
  assert.match(await confirm(page, "Ban"), /Ban Deep down\?.*Flagged.*its moves take at least/s);
  await row.getByRole("button", { name: "Unban" }).waitFor();
  assert.ok(await isInView());
  assert.deepEqual(await auditLog(server, /Run|Player/), ["admin VoidRun", "admin BanPlayer"]);

  const [{ evidence }] = (await server.call("AdminService/ListFlaggedRuns", {})).runs;
  await row.getByRole("link", { name: "Watch" }).click();
  await seeHeading(page, "Deep down");
  const side = page.locator("aside");
  assert.match(await side.innerText(), /Voided.*Banned.*Flagged.*Verified.*\d\d:\d\d:\d\d/s);
  assert.ok((await side.innerText()).includes(evidence.slice(0, 8)));
  await assertAccessible(page);
  await press(page, "Unban");
  await confirm(page, "Unban");
  await side.getByRole("button", { name: "Ban", exact: true }).waitFor();
  await follow(page, "Back");
  await row.waitFor();
  assert.ok(await isInView());
});
