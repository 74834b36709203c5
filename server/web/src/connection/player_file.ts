import { toJson } from "@bufbuild/protobuf";
import {
  type ExportPlayerResponse,
  ExportPlayerResponseSchema,
} from "@stonecutter/client/messages";
import { h } from "../ui/dom";
import { pagesOf } from "./pages";

/** Saves all that is kept about a player, as a file of JSON. */
export async function downloadPlayerFile(
  fileName: string,
  fetchPage: (pageToken: string) => Promise<ExportPlayerResponse | undefined>,
): Promise<void> {
  const pages = [];
  for await (const page of pagesOf(fetchPage)) pages.push(toJson(ExportPlayerResponseSchema, page));
  const file = new Blob([JSON.stringify(pages, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
