// Small questions that several views ask of the server.
import type { Api } from "@stonecutter/client";
import { type Playlist, PlaylistState } from "@stonecutter/client/messages";
import { NotFound, reasonOf } from "../ui/errors";
import { largestPage, pagesOf } from "./pages";

// All the playlists that a server can hold.
const mostPages = 50;

/** Those that have not ended come first. */
async function* playlistsOf(api: Api, gameName: string): AsyncIterable<Playlist> {
  const list = (pageToken: string) =>
    api.levels.listPlaylists({ gameName, pageSize: largestPage, pageToken });
  for await (const page of pagesOf(list, mostPages)) yield* page.playlists;
}

export async function playlistNamed(api: Api, gameName: string, name: string): Promise<Playlist> {
  for await (const each of playlistsOf(api, gameName)) if (each.name === name) return each;
  throw new NotFound("there is no such playlist.");
}

/** The first of a game's playlists that have opened: as many as a list can offer. */
export async function openedPlaylists(api: Api, gameName: string): Promise<Playlist[]> {
  const opened: Playlist[] = [];
  for await (const each of playlistsOf(api, gameName))
    if (each.state !== PlaylistState.UPCOMING && opened.push(each) === 2_000) break;
  return opened;
}

/** Nothing if the call names nothing. */
export async function ifFound<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (reasonOf(error) !== "NOT_FOUND") throw error;
    return undefined;
  }
}

/** A player's entry on a board, if they have one, and the board's size. */
export async function entryOf(api: Api, board: string, playerId: string) {
  const page = await ifFound(api.boards.listEntries({ board, playerIds: [playerId] }));
  const entry = page?.entries[0];
  return entry && { ...entry, totalSize: page.totalSize };
}
