import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, type TestContext } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { apiPlayer, type Server } from "./server";

export { assertAccessible } from "./accessibility";

export const smallPhone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
export const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

let launched: Promise<Browser> | undefined;
const faults: string[] = [];

/** A browser's path: the one that is given, or else from PATH. */
export function programNamed(name: string, given?: string): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  const found = given ?? onPath.find(existsSync);
  assert.ok(found, `install ${name}, or give its path as docs/web.md says`);
  return found;
}

function launch(): Promise<Browser> {
  const executablePath = programNamed("chromium", process.env.CHROMIUM);
  const off = ["gpu", "quic", "background-networking", "component-update", "sync"];
  return chromium.launch({
    executablePath,
    args: ["--no-first-run", ...off.map((each) => `--disable-${each}`)],
  });
}

after(async () => (await launched)?.close());
afterEach(() => assert.deepEqual(faults.splice(0), []));

export interface PageOptions extends BrowserContextOptions {
  /** Has not had the games' lessons. */
  newcomer?: boolean;
}

/** A fresh browser profile. An exception, a breach of the page's policy or a request to any origin
 * but the server's and its own fails the test. */
export async function newPage(
  t: TestContext,
  server: Server,
  { newcomer, ...options }: PageOptions = {},
) {
  launched ??= launch();
  const viewport = { width: 960, height: 640 };
  const context = await (await launched).newContext({ baseURL: server.url, viewport, ...options });
  t.after(() => context.close());
  context.setDefaultTimeout(Number(process.env.STONECUTTER_TEST_TIMEOUT_MS ?? 60_000));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("dialog", (dialog) => faults.push(`a script opened a dialog: ${dialog.message()}`));
  context.on("console", (message) => {
    if (/Content.Security.Policy/.test(message.text())) faults.push(message.text());
  });
  context.on("request", (request) => {
    const own = [server.url, options.baseURL ?? server.url].map((url) => new URL(url).origin);
    if (!own.includes(new URL(request.url()).origin)) faults.push(`it fetched ${request.url()}`);
  });
  if (!newcomer) await context.addInitScript(passOverLessons);
  return context.newPage();
}

function passOverLessons(): void {
  if (location.protocol !== "http:") return;
  for (const storage of [localStorage, sessionStorage]) {
    for (const game of ["birds", "shapes"]) storage.setItem(`stonecutter.lesson.${game}`, "true");
  }
}

/** Another tab of the same browser, at the same address unless one is given. */
export async function newTab(page: Page, address = page.url()): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

export async function signInAsOperator(
  t: TestContext,
  server: Server,
  view = "",
  { token = server.adminToken, ...options }: PageOptions & { token?: string } = {},
): Promise<Page> {
  const page = await newPage(t, server, options);
  await page.goto(`/admin#/${view}`);
  await page.getByLabel("Admin token").fill(token);
  await press(page, "Sign in");
  return page;
}

/** The page's own player, through the API. */
export async function playerOf(server: Server, page: Page) {
  const secret = await page.evaluate(
    () =>
      sessionStorage.getItem("stonecutter.secret") ?? localStorage.getItem("stonecutter.secret"),
  );
  assert.ok(secret, "the page has not signed in");
  return apiPlayer(server, JSON.parse(secret));
}

export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name }).last().click();
export const seeStat = (page: Page, label: string, value: string | number) =>
  page.locator(".stat", { hasText: label }).getByText(`${value}`, { exact: true }).waitFor();
