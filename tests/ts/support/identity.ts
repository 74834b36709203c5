import { generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { tempFolder } from "../../web/support/folder";

const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** A studio's identity provider, and the flags that make a server trust it. */
export function identityProvider(t: TestContext) {
  const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const file = join(tempFolder(t), "jwks.json");
  const key = { ...publicKey.export({ format: "jwk" }), kid: "1", alg: "ES256" };
  writeFileSync(file, JSON.stringify({ keys: [key] }));
  const [iss, aud] = ["https://id.example", "game"];
  return {
    flags: [
      "--identity-jwks",
      file,
      "--identity-issuer",
      iss,
      "--identity-audience",
      aud,
      "--require-identity",
      "on",
    ],
    tokenOf(sub: string) {
      const exp = Math.floor(Date.now() / 1000) + 600;
      const text = `${encode({ alg: "ES256", kid: "1" })}.${encode({ iss, aud, sub, exp })}`;
      const signature = sign("sha256", Buffer.from(text), {
        key: privateKey,
        dsaEncoding: "ieee-p1363",
      });
      return `${text}.${signature.toString("base64url")}`;
    },
  };
}
