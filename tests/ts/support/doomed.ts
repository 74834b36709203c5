// A game that makes one move, and is killed before the reply. Usage: node doomed.mjs URL FOLDER
import { Client } from "@stonecutter/client";
import { folderStore } from "@stonecutter/client/node";
import { birds, miss } from "./scene";

const [baseUrl = "", folder = ""] = process.argv.slice(2);
const client = new Client({ baseUrl, store: folderStore(folder) });
await client.signIn();
const { progress } = await client.play.getCurrentLevel(birds);
await client.play.submitMove(miss(progress?.turn ?? 0));
