import { create } from "@bufbuild/protobuf";
import { type Move, MoveSchema } from "./messages.js";

/** A try in a studio's own game. */
export const customMove = (text: string): Move =>
  create(MoveSchema, { kind: { case: "custom", value: { text } } });
