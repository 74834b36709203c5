import { create, type DescMessage, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { messageOf, StonecutterError } from "../error.js";
import { Code } from "../messages.js";

/** It refuses what JSON would let through, such as a NaN that the server would read as 0. */
export function encode<Schema extends DescMessage>(
  schema: Schema,
  message: MessageInitShape<Schema>,
): Uint8Array {
  try {
    return toBinary(schema, create(schema, message));
  } catch (cause) {
    throw new StonecutterError(Code.INVALID_ARGUMENT, messageOf(cause), { cause });
  }
}
