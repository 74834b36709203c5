import { browserStore, Client } from "@stonecutter/client";
import { byId } from "./dom.js";

export const gameName = "gridlock";
export const store = browserStore("localStorage", "gridlock.");

const server = document.querySelector<HTMLMetaElement>("meta[name=stonecutter]")?.content ?? "";
const trouble = byId("trouble");

export const client = new Client({
  baseUrl: new URL(server, location.href),
  store,
  // A call waits for as long as the page is open, and the notice says why.
  timeoutMs: Infinity,
  onTrouble(error) {
    const text = error?.reason
      ? "The server is not ready. Trying again…"
      : "Offline. Any move you make is kept, and sent later.";
    // A screen reader would say it again at each retry.
    if (trouble.textContent !== text) trouble.textContent = text;
    trouble.hidden = !error;
  },
});
