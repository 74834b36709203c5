import type { LevelStats } from "@stonecutter/client/messages";
import { levelAddress } from "./status";

const side = 400;
const margin = { left: 60, bottom: 44, top: 10, right: 20 };
const ticks = [0, 250, 500, 750, 1000];
// Points are far smaller than a finger, so the nearest within this many pixels is meant.
const reach = 22;

const xOf = (rated: number) => margin.left + (rated / 1000) * (side - margin.left - margin.right);
const yOf = (learned: number) =>
  side - margin.bottom - (learned / 1000) * (side - margin.bottom - margin.top);
const placeOf = (level: LevelStats) => ({
  cx: xOf(level.difficulty),
  cy: yOf(level.learnedDifficulty),
});

function shape<T extends keyof SVGElementTagNameMap>(tag: T, attributes: object, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

const axes = () => [
  ...ticks.flatMap((tick) => [
    shape("path", { class: "grid", d: `M${xOf(tick)} ${yOf(0)}V${yOf(1000)}` }),
    shape("path", { class: "grid", d: `M${xOf(0)} ${yOf(tick)}H${xOf(1000)}` }),
    shape("text", { x: xOf(tick), y: yOf(0) + 18 }, `${tick}`),
    shape("text", { class: "end", x: xOf(0) - 6, y: yOf(tick) + 4 }, `${tick}`),
  ]),
  shape("text", { x: xOf(500), y: side - 4 }, "Rated difficulty"),
  shape("text", { transform: `translate(12 ${yOf(500)}) rotate(-90)` }, "Learned difficulty"),
];

function usualCurve(levels: LevelStats[]) {
  const byRating = new Map(levels.map((level) => [level.difficulty, level.expectedDifficulty]));
  const points = [...byRating]
    .sort(([a], [b]) => a - b)
    .map(([rated, usual]) => `${xOf(rated)},${yOf(usual)}`);
  return shape("polyline", { class: "usual", points: points.join(" ") });
}

/** A point for each level that is `played`, which leads to it, about the curve of `all`. */
export function scatter(
  played: LevelStats[],
  all: LevelStats[],
  onPoint: (level: LevelStats) => void,
): SVGSVGElement {
  const plot = shape("svg", {
    class: "scatter",
    viewBox: `0 0 ${side} ${side}`,
    role: "img",
    "aria-label": "Rated against learned difficulty",
  });
  const radius = played.length > 500 ? 2 : 4;
  const ring = shape("circle", { class: "ring", r: 0 });
  const points = played.map((level) => shape("circle", { ...placeOf(level), r: radius }));
  plot.append(...axes(), ...points, usualCurve(all), ring);

  const nearestTo = ({ clientX, clientY }: MouseEvent) => {
    const { left, top, width } = plot.getBoundingClientRect();
    const scale = width / side;
    let nearest: LevelStats | undefined;
    let least = reach;
    for (const level of played) {
      const { cx, cy } = placeOf(level);
      const distance = Math.hypot(left + cx * scale - clientX, top + cy * scale - clientY);
      if (distance < least) [nearest, least] = [level, distance];
    }
    return nearest;
  };
  plot.onpointermove = (event) => {
    const level = nearestTo(event);
    plot.classList.toggle("linked", level !== undefined);
    if (!level) return;
    for (const [name, value] of Object.entries({ ...placeOf(level), r: radius + 4 }))
      ring.setAttribute(name, `${value}`);
    onPoint(level);
  };
  plot.onclick = (event) => {
    const level = nearestTo(event);
    if (level) location.assign(levelAddress(level.id));
  };
  return plot;
}
