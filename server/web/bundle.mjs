// Bundles the page and writes it as the C++ file that defines web::assets().
// Usage, from the folder whose node_modules/ has the client package:
//   node bundle.mjs OUTPUT SOLVER_WASM
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [output, solver] = process.argv.slice(2);
const source = (path) => fileURLToPath(new URL(path, import.meta.url));
const require = createRequire(resolve("node_modules/index.js"));
const esbuild = require("esbuild");

const types = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

// Gives NAME.js, and NAME.css of the styles that it imports.
const bundle = (name, entry, forOperators) =>
  esbuild.buildSync({
    entryPoints: [{ in: source(entry), out: name }],
    define: { FOR_OPERATORS: `${forOperators}` },
    nodePaths: [resolve("node_modules")],
    // The paths in tsconfig.json are for the type checker, and assume one particular build folder.
    tsconfigRaw: {},
    target: ["chrome111", "firefox121", "safari16"],
    format: "esm",
    bundle: true,
    minify: true,
    outdir: "out",
    write: false,
  }).outputFiles;
const outputFiles = [
  ...bundle("app", "src/player/main.ts", false),
  ...bundle("admin", "src/operator/main.ts", true),
  ...bundle("solver", "src/answers/worker.ts", false),
];

const read = (path, file) => ({ path, file, contents: readFileSync(file) });
const assets = [
  read("/", source("static/index.html")),
  read("/admin", source("static/admin.html")),
  read("/icon.svg", source("static/icon.svg")),
  read("/rules.wasm", require.resolve("@stonecutter/client/rules.wasm")),
  read("/solver.wasm", solver),
  ...outputFiles.map(({ path, contents }) => ({
    path: `/${basename(path)}`,
    file: path,
    contents,
  })),
];

const octal = (byte) => `\\${byte.toString(8).padStart(3, "0")}`;
const view = (bytes) => `{"${Array.from(bytes, octal).join("")}", ${bytes.length}}`;
const entries = assets.map(({ path, file, contents }) => {
  const hash = createHash("sha256").update(contents).digest("hex").slice(0, 32);
  const forms = `${view(contents)}, ${view(gzipSync(contents, { level: 9 }))}`;
  return `{"${path}", "${types[extname(file)]}", "${hash}", ${forms}, ${path.startsWith("/admin")}},\n`;
});
writeFileSync(
  output,
  `#include "web/assets.h"
std::span<const stonecutter::web::Asset> stonecutter::web::assets() {
  static constexpr Asset kAssets[] = {\n${entries.join("")}};
  return kAssets;
}
`,
);
