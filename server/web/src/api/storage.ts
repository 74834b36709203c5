/** A tab opened with ?guest is a player of its own, for as long as it is open. */
export const isGuest = new URLSearchParams(location.search).has("guest");

/** A JSON value that outlasts a reload, or just this page where the browser forbids storage. */
export class Stored<T> {
  private unsaved?: T;
  private readonly key: string;

  constructor(
    name: string,
    private readonly area: "localStorage" | "sessionStorage" = isGuest
      ? "sessionStorage"
      : "localStorage",
  ) {
    this.key = `stonecutter.${name}`;
  }

  get(): T | undefined {
    try {
      return this.unsaved ?? JSON.parse(window[this.area].getItem(this.key) ?? "");
    } catch {
      return undefined;
    }
  }

  set(value: T | undefined): void {
    try {
      if (value === undefined) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, JSON.stringify(value));
      this.unsaved = undefined;
    } catch {
      this.unsaved = value;
    }
  }
}
