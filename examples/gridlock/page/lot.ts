// The car park on screen, and sliding its cars by pointer and by keyboard.
import { type Block, type Board, isFree, play, SIZE, type Slide } from "../src/rules.js";
import { element } from "./dom.js";

// Only the car to free is red.
const RED = "#f0483e";
const PAINTS = ["#f2c14e", "#4db6ac", "#6c9bf0", "#b497e7", "#9ccc65", "#dfe3ea", "#58c4e8"];
const ARROWS: Record<string, [horizontal: boolean, by: number]> = {
  ArrowLeft: [true, -1],
  ArrowRight: [true, 1],
  ArrowUp: [false, -1],
  ArrowDown: [false, 1],
};

function place(piece: HTMLElement, x: number, y: number): void {
  piece.style.setProperty("--x", `${x}`);
  piece.style.setProperty("--y", `${y}`);
}

const park = (car: HTMLElement, { horizontal, lane }: Block, at: number): void =>
  horizontal ? place(car, at, lane) : place(car, lane, at);

function labelOf({ name, horizontal, length, lane, at }: Block): string {
  const kind = name === "A" ? "Red car" : length === 3 ? "Lorry" : "Car";
  const [own, other] = horizontal ? ["row", "columns"] : ["column", "rows"];
  return `${kind} ${name}, ${own} ${lane + 1}, ${other} ${at + 1} to ${at + length}`;
}

export class Lot {
  private board: Board = { blocks: [], walls: [] };
  private cars: HTMLElement[] = [];
  private levelId?: string;
  private open = false;
  /** Ends the drag that is under way, if any. */
  private drag?: AbortController;

  constructor(
    private readonly root: HTMLElement,
    private readonly onSlide: (slide: Slide) => void,
  ) {}

  /** Cars glide to their places within a level. They can be moved only while it is `open`. */
  show(levelId: string, board: Board, open: boolean): void {
    const same = levelId === this.levelId && JSON.stringify(board) === JSON.stringify(this.board);
    if (same && open === this.open) return;
    this.drag?.abort();
    this.board = board;
    this.open = open;
    if (levelId !== this.levelId) this.build(board);
    this.levelId = levelId;
    this.parkAll();
  }

  private build({ blocks, walls }: Board): void {
    const hadFocus = this.root.contains(document.activeElement);
    this.cars = blocks.map((block, index) => this.carOf(block, index));
    const barriers = walls.map((cell) => {
      const wall = element("div", "wall");
      place(wall, cell % SIZE, Math.floor(cell / SIZE));
      return wall;
    });
    this.root.replaceChildren(...barriers, ...this.cars);
    if (hadFocus) this.cars[0]?.focus({ preventScroll: true });
  }

  private parkAll(): void {
    for (const [index, block] of this.board.blocks.entries()) {
      const car = this.cars[index];
      if (!car) continue;
      park(car, block, block.at);
      car.setAttribute("aria-label", labelOf(block));
      car.setAttribute("aria-disabled", `${!this.open}`);
      car.classList.toggle("free", index === 0 && isFree(block));
    }
  }

  private carOf(block: Block, index: number): HTMLElement {
    const car = element("button", "car", element("i", ""));
    car.classList.toggle("across", block.horizontal);
    car.classList.toggle("lorry", block.length === 3);
    car.style.setProperty("--length", `${block.length}`);
    car.style.setProperty("--paint", index === 0 ? RED : `${PAINTS[index % PAINTS.length]}`);
    park(car, block, block.at);
    car.onpointerdown = (event) => this.grab(car, index, event);
    car.onkeydown = (event) => {
      const [horizontal, by] = ARROWS[event.key] ?? [];
      if (!by || event.altKey || event.metaKey) return;
      event.preventDefault();
      const slide = { name: block.name, by };
      if (this.open && horizontal === block.horizontal && this.allows(slide)) this.onSlide(slide);
    };
    return car;
  }

  private allows(slide: Slide): boolean {
    return play(this.board, [slide]).made === 1;
  }

  /** How far a car can go, forwards for 1 or back for -1. */
  private reach(name: string, step: number): number {
    let by = 0;
    while (this.allows({ name, by: by + step })) by += step;
    return by;
  }

  private grab(car: HTMLElement, index: number, down: PointerEvent): void {
    const block = this.board.blocks[index];
    if (!block || !this.open || this.drag || down.button !== 0) return;
    const [least, most] = [this.reach(block.name, -1), this.reach(block.name, 1)];
    const cell = this.root.clientWidth / SIZE;
    const distanceOf = ({ pageX, pageY }: PointerEvent): number => {
      const pixels = block.horizontal ? pageX - down.pageX : pageY - down.pageY;
      return Math.max(least, Math.min(most, pixels / cell));
    };
    const drag = new AbortController();
    const on = (
      type: `pointer${"move" | "up"}` | "lostpointercapture",
      act: (event: PointerEvent) => void,
    ) =>
      car.addEventListener(type, (event) => event.pointerId === down.pointerId && act(event), {
        signal: drag.signal,
      });
    this.drag = drag;
    car.setPointerCapture(down.pointerId);
    car.classList.add("held");
    on("pointermove", (event) => park(car, block, block.at + distanceOf(event)));
    on("pointerup", (event) => {
      drag.abort();
      const by = Math.round(distanceOf(event));
      if (by !== 0) this.onSlide({ name: block.name, by });
    });
    on("lostpointercapture", () => drag.abort());
    drag.signal.onabort = () => {
      this.drag = undefined;
      car.classList.remove("held");
      this.parkAll();
    };
  }
}
