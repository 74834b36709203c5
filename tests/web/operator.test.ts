import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  newPage,
  newTab,
  press,
  see,
  seeStat,
  signInAsOperator,
  smallPhone,
} from "./support/browser";
import {
  auditLog,
  confirm,
  flaggedPlayer,
  follow,
  miss,
  namedPlayer,
  seeHeading,
  win,
} from "./support/console";
import { type Passing, proxyTo } from "./support/proxy";
import { perchedBirds, serve } from "./support/server";

test("/admin/ leads to the sign-in, and then to stock and win rates", async (t) => {
  const server = await serve(t, perchedBirds(1));
  await (await namedPlayer(server, "First")).moves("", win, miss, win, win);
  const page = await newPage(t, server, smallPhone);
  await page.goto("/admin/");
  await page.getByLabel("Admin token").fill("a guess");
  await assertAccessible(page);
  await press(page, "Sign in");
  await see(page, "does not accept this token");
  await page.getByLabel("Admin token").fill(server.adminToken);
  await press(page, "Sign in");
  await see(page, "Signed in as admin (full)");
  await seeStat(page, "In play", 1);
  await seeStat(page, "Tries", 4);
  await page.getByRole("cell", { name: "75%" }).waitFor();
  await assertAccessible(page);
  for (const address of ["levels/chess", "levels//no-filter", "players/%", "board/none"]) {
    await page.goto("about:blank");
    await page.goto(`/admin#/${address}`);
    await seeHeading(page, "Nothing here");
  }
  await follow(page, "Sign out");
  await page.getByLabel("Admin token").waitFor();
  await page.reload();
  await page.getByLabel("Admin token").waitFor();
});

test("a support token sees only what it may use, until it is revoked", async (t) => {
  const server = await serve(t, perchedBirds(1));
  const player = await flaggedPlayer(server, "Suspect");
  const owner = await signInAsOperator(t, server, "server");
  await press(owner, "New token");
  await confirm(owner, "Create", { Name: "desk" });
  const token = await owner.locator(".shown-once .code").innerText();

  const page = await newTab(owner, "/admin");
  const refused: string[] = [];
  page.on("response", (reply) => reply.status() === 403 && refused.push(reply.url()));
  await page.getByLabel("Admin token").fill(token);
  await press(page, "Sign in");
  await see(page, "Signed in as desk (support)");
  await seeStat(page, "In play", 1);
  const links = await page.locator("nav a, main a").allInnerTexts();
  assert.deepEqual(links, ["Stock", "Boards", "Players", "Flagged", "Audit", "Sign out"]);
  for (const view of ["levels", "level/x", "plot", "editor", "playlists", "preview", "server"]) {
    await page.goto("about:blank");
    await page.goto(`/admin#/${view}`);
    await seeHeading(page, "This needs a full token");
  }
  await page.goto("/admin#/board/birds.all-time");
  await follow(page, "Suspect");
  await see(page, player.id);
  const buttons = await page.getByRole("button").allInnerTexts();
  assert.deepEqual(buttons, ["Rename", "Ban", "Unlink", "Make a link code", "Void"]);

  await follow(page, "Flagged");
  await follow(page, "Watch");
  await seeHeading(page, "Suspect");
  await see(page, /^Verified$/);
  await press(page, "Void");
  await confirm(page, "Void", { Reason: "too fast" });
  await see(page, "Support may watch only public replays");
  await follow(page, "Flagged");
  await see(page, "Not public");
  assert.deepEqual(refused, []);

  await press(page, "Restore");
  await press(owner, "Revoke");
  assert.match(await confirm(owner, "Revoke"), /token of desk/);
  await see(owner, "is revoked");
  await confirm(page, "Restore");
  await see(page, "You are signed out");
  assert.equal(await page.locator("nav a").count(), 0);
  assert.deepEqual(await auditLog(server, /Run/), ["desk VoidRun: too fast"]);
});

test("a slow change is made once and told, and a late reply lands on no other view", async (t) => {
  const server = await serve(t, perchedBirds(1));
  await flaggedPlayer(server, "Suspect");
  const proxy = await proxyTo(t, server);
  const stalled = (method: string) => new Promise<Passing>((hold) => proxy.plan(method, hold));
  const page = await newPage(t, server, { baseURL: proxy.baseUrl });
  await page.goto("admin#/flagged");
  await page.getByLabel("Admin token").fill(server.adminToken);
  await press(page, "Sign in");

  const ban = stalled("BanPlayer");
  await press(page, "Ban");
  await confirm(page, "Ban");
  await ban;
  await press(page, "Void");
  await see(page, "still under way");
  const log = stalled("ListAuditEvents");
  await follow(page, "Audit");
  await log;
  await follow(page, "Players");
  await page.getByRole("searchbox").fill("half typed");
  void (await log).pass();
  await (await ban).pass();
  await see(page, "Suspect is banned");
  assert.equal(await page.getByRole("searchbox").inputValue(), "half typed");
  assert.deepEqual(await auditLog(server, /Run|Player/), ["admin BanPlayer"]);
});
