// The tests' game of sums as a program, with whichever faults a test asks for. Some tries, such as
// "crash", make it misbehave in any case.
const fs = require("node:fs");
const { createInterface } = require("node:readline");

class Refusal extends Error {}

const sleep = (time) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, time);

function write(descriptor, text) {
  for (let rest = Buffer.from(text); rest.length > 0; )
    rest = rest.subarray(fs.writeSync(descriptor, rest));
}

const tricks = {
  crash: () => {
    throw new TypeError("a bug in the game");
  },
  hang: () => sleep(600_000),
  spin: () => {
    for (const end = Date.now() + 60_000; Date.now() < end; );
  },
  leak: () => {
    for (const kept = []; kept.length < 40; ) kept.push(Buffer.alloc(50e6));
    return { won: true };
  },
  flood: () => {
    for (;;) write(1, "x".repeat(65_536));
  },
  rubbish: () => write(1, "debug: judging\n"),
  error: (id) => write(1, `${JSON.stringify({ id, error: { code: -32603, message: "oops" } })}\n`),
  stranger: () => write(1, '{"id": 999999, "result": {"won": true}}\n'),
  greedy: () => ({ won: true, percent: 500 }),
  wordy: () => ({ won: false, detail: "x".repeat(5_000) }),
  shout: () => {
    write(2, "hello\n".repeat(1_000));
    return { won: false };
  },
  self: () => {
    const self = { pid: process.pid, variables: Object.keys(process.env) };
    return { won: false, detail: JSON.stringify(self) };
  },
};

const solutionOf = (level) => `${"9".repeat(Math.floor((level - 1) / 9))} ${((level - 1) % 9) + 1}`;

module.exports = (options) => {
  const { flaw, largest = 9, smallest = 1, levels = 5_000 } = options;
  let calls = 0;

  const judge = ({ level, try: attempt }, id) => {
    if (Object.hasOwn(tricks, attempt)) return tricks[attempt](id);
    if (flaw === "wears out" && ++calls > 3) process.exit(1);
    if (flaw === "odd text" && attempt.includes("😀")) tricks.crash();
    if (flaw === "slow") sleep(600);
    const digits = [...attempt.replaceAll(" ", "")];
    const legal = /^[1-9 ]*$/.test(attempt) && digits.every((digit) => digit >= smallest);
    if (!legal && !options.lenient) throw new Refusal("must be numbers from 1 to 9");
    const left = digits.reduce((rest, digit) => rest - Math.min(digit, largest), Number(level));
    let milliseconds = options.milliseconds ?? 700;
    if (flaw === "order") milliseconds += ++calls;
    if (flaw === "restart") milliseconds += process.pid % 100_000;
    const percent = digits.length > Math.ceil(level / 9) ? 50 : 100;
    return { won: left === 0, percent, detail: `${left} ${options.word ?? "left"}`, milliseconds };
  };

  const methods = {
    describe: () => ({ name: "sums", version: 1, can: ["generate", "solve"], ...options }),
    validate: ({ level }) => {
      if (level === options.refuses || !/^\s*[1-9]\d{0,4}\s*$/.test(level))
        throw new Refusal("must be a number");
      return { level: flaw === "validate" ? `${level} ` : level.trim() };
    },
    judge,
    generate: ({ difficulty, seed }) => {
      if (flaw === "generate hangs") {
        fs.writeFileSync("hanging", "");
        tricks.hang();
      }
      const level = `${1 + (seed % levels)}`;
      const solution = flaw === "solution" ? "1 1" : solutionOf(level);
      return { level, solution, difficulty: options.difficulty ?? difficulty };
    },
    solve: ({ level }) => ({ solution: solutionOf(level), difficulty: 77 }),
    draw: ({ level, try: attempt = "" }, id) => {
      if (flaw === "draw hangs") {
        fs.writeFileSync(options.sign, "");
        tricks.hang();
      }
      if (flaw === "draw crashes") tricks.crash();
      if (level === options.neverDraws) throw new Refusal("is too dull");
      return { svg: `<svg>${level}: ${attempt}, request ${id}</svg>` };
    },
  };

  const held = [];
  const input = createInterface({ input: process.stdin });
  input.on("close", () => write(1, held.join("")));
  input.on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    let reply;
    try {
      reply = { id, result: methods[method](params, id) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reply = { id, error: { code: 1, message: error.message } };
    }
    const text = `${JSON.stringify(reply)}${flaw === "windows" ? "\r\n\r\n" : "\n"}`;
    if (flaw === "flush") held.push(text);
    else if (flaw === "reversed") setTimeout(() => write(1, text), Math.max(0, 40 - id));
    else write(1, text);
  });
};
