#!/usr/bin/env node
// A studio's game that is won by saying its level back. Its pictures are as hostile as can be.
const { createInterface } = require("node:readline");

const picture = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9" onload="alert(1)">
     <script>alert(2)</script><image href="/spy.png" onerror="alert(3)"/>
     <rect width="16" height="9" fill="${colour}"/></svg>`;

const methods = {
  describe: () => ({ name: "echo", title: "Echo <i>", version: 1, can: ["draw"] }),
  validate: ({ level }) => ({ level }),
  judge: ({ level, try: said }) => (said === "crash" ? process.exit(3) : { won: said === level }),
  draw: ({ level, try: said }) =>
    level !== "unseen" && {
      svg: picture(said === undefined ? "blue" : said === level ? "lime" : "red"),
    },
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = methods[method](params);
  console.log(JSON.stringify(result ? { id, result } : { id, error: { code: 1, message: "no" } }));
});
