import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, newPage, playerOf, press, see, smallPhone } from "./support/browser";
import { serve } from "./support/server";

const markup = "<img src=x onerror=alert(4)>";
const levelOf = (text: string) => ({
  custom: { gameName: "echo", text },
  solution: { custom: { text } },
  difficulty: 10,
});

/** Waits until the picture, as the browser has drawn it, is of this colour. */
const seeColour = (page: Page, colour: string) =>
  page.waitForFunction((wanted) => {
    const picture = document.querySelector<HTMLImageElement>(".svg-picture");
    const ctx = document.createElement("canvas").getContext("2d");
    if (!ctx || !picture?.complete) return false;
    ctx.drawImage(picture, 0, 0, 160, 90);
    return ctx.getImageData(80, 45, 1, 1).data.join() === wanted;
  }, colour);

test("a studio's game has boards, and replays as pictures that run no script", async (t) => {
  const program = ["--game-program", "tests/web/support/echo.cjs"];
  const server = await serve(t, ["hello", "unseen"].map(levelOf), ...program);
  const playlist = {
    gameName: "echo",
    name: "cup",
    title: "Echo cup",
    fixed: { levelIds: server.ids },
  };
  await server.call("AdminService/CreatePlaylist", { playlist });
  const page = await newPage(t, server, smallPhone);
  await page.goto("/#/you/echo/playlist");
  await see(page, "No runs yet");
  const player = await playerOf(server, page);
  for (const [turn, text] of [markup, "hello", "unseen"].entries()) {
    const asked = { gameName: "echo", playlist: "cup" };
    const { progress } = await player.call("PlayService/GetCurrentLevel", asked);
    assert.equal(progress.levelIndex, turn >> 1);
    await player.call("PlayService/SubmitMove", {
      ...asked,
      turn: progress.turn,
      move: { custom: { text } },
    });
  }
  await page.reload();
  await page.getByRole("link", { name: "Watch" }).tap();
  await see(page, "Not checked here");

  await page.goto("/#/");
  await page.getByRole("link", { name: "Board: Echo cup" }).waitFor();
  assert.equal(await page.getByRole("link", { name: "Play: Echo cup" }).count(), 0);
  await assertAccessible(page);
  await page.getByRole("link", { name: "Echo <i>" }).tap();
  await page.getByRole("link", { name: "Playlists" }).tap();
  await page.getByRole("link", { name: "Watch" }).tap();
  await seeColour(page, "0,0,255,255");
  await seeColour(page, "255,0,0,255");
  await see(page, `The try: ${markup}`);
  await seeColour(page, "0,255,0,255");
  await press(page, "1×");
  await see(page, "There is no picture of this level");
  await see(page, "2 levels beaten");
  await assertAccessible(page);
});
