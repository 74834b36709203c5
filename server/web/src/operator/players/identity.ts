import { nameOf } from "../../ui/dom";
import { addressOf } from "../common/address";
import { itemLink, tag } from "../common/layout";

/** As much of a player as every list has. */
export interface Someone {
  id: string;
  displayName: string;
  banned?: boolean;
}

export const playerAddress = (id: string) => addressOf("player", id);

export const bannedTag = ({ banned }: Someone) => banned && tag("Banned", "bad");

export const playerLink = (player: Someone) => [
  itemLink(nameOf(player.displayName), playerAddress(player.id)),
  bannedTag(player),
];
