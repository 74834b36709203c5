// Writes the npm package into package/.
// Usage, from the folder that holds node_modules/ and generated/: node build.mjs VERSION WASM SOURCE…
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [version, wasm, ...entryPoints] = process.argv.slice(2);
const source = (path) => fileURLToPath(new URL(path, import.meta.url));
const esbuild = createRequire(resolve("package.json"))("esbuild");

rmSync("package", { recursive: true, force: true });
cpSync("generated", "package/dist", { recursive: true });
cpSync(wasm, "package/dist/rules.wasm");
cpSync(source("README.md"), "package/README.md");
cpSync(source("../../LICENSE"), "package/LICENSE");

const { name, devDependencies: _, ...rest } = JSON.parse(readFileSync("package.json", "utf8"));
writeFileSync("package/package.json", `${JSON.stringify({ name, version, ...rest }, null, 2)}\n`);

esbuild.buildSync({
  entryPoints,
  define: { PACKAGE_VERSION: JSON.stringify(version) },
  // The paths in tsconfig.json are for the type checker, and assume one particular build folder.
  tsconfigRaw: {},
  target: ["node18", "chrome111", "firefox121", "safari16"],
  outbase: source("src"),
  outdir: "package/dist",
});
