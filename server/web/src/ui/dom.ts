export type Child = Node | string | false | undefined;

type Tag = keyof HTMLElementTagNameMap;
type Properties<T extends Tag> = Partial<
  Omit<HTMLElementTagNameMap[T], "innerHTML" | "outerHTML" | "style">
>;

/** Makes an element. A string is always text: nothing on the page is ever parsed as markup. */
export function h<T extends Tag>(
  tag: T,
  properties: string | Properties<T> = "",
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const element = document.createElement(tag);
  if (typeof properties !== "string") Object.assign(element, properties);
  else if (properties) element.className = properties;
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Its action is not run again while it is under way. */
export function button(label: Child | Child[], action: () => unknown, style = "") {
  const element = h("button", { type: "button", className: `button ${style}` }, ...[label].flat());
  element.onclick = oneAtATime(element, action);
  return element;
}

export function link(label: Child | Child[], href: string, className = "button") {
  return h("a", { href, className }, ...[label].flat());
}

export function form(submit: () => unknown, label: string, ...fields: Child[]) {
  const send = h("button", "button primary", label);
  const element = h("form", "row", ...fields, send);
  const run = oneAtATime(send, submit);
  element.onsubmit = (event) => {
    event.preventDefault();
    void run();
  };
  return element;
}

function oneAtATime(control: HTMLElement, action: () => unknown): () => Promise<void> {
  return async () => {
    if (control.classList.contains("busy")) return;
    control.classList.add("busy");
    try {
      await action();
    } finally {
      control.classList.remove("busy");
    }
  };
}

export function field(label: string, control: HTMLElement) {
  return h("label", "field", h("span", "", label), control);
}

export function select(choices: [label: string, value: string][], current = "") {
  const options = choices.map(([label, value]) =>
    h("option", { value, selected: value === current }, label),
  );
  return h("select", "", ...options);
}

/** Links that choose between views, of which the one at `current` is marked. */
export function tabs(choices: [label: string, href: string][], current: string) {
  const links = choices.map(([label, href]) =>
    link(label, href, href === current ? "current" : ""),
  );
  return h("nav", "tabs", ...links);
}

export function narrowPage(...children: Child[]) {
  return h("div", "page narrow", ...children);
}

/** A card with no title of its own. */
export function panel(...children: Child[]) {
  return h("section", "card", ...children);
}

export function card(title: string, ...children: Child[]) {
  return panel(h("h2", "", title), ...children);
}

export function row(...children: Child[]) {
  return h("div", "row", ...children);
}

export function note(...children: Child[]) {
  return h("p", "note", ...children);
}

/** A player's name, kept from reordering the text around it. */
export function nameOf(displayName: string) {
  return h("bdi", "name", displayName || "A deleted player");
}

export function stat(label: string, value: Child) {
  return h("div", "stat", h("span", "", label), h("b", "", value));
}

export function pips(filled: number, total: number, label: string) {
  const each = Array.from({ length: total }, (_, i) => h("i", i < filled ? "filled" : ""));
  const element = h("span", { className: "pips", title: label }, ...each);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

export function bar(share: number, className = "") {
  const inner = h("i");
  inner.style.width = `${100 * Math.min(1, share)}%`;
  return h("span", `bar ${className}`, inner);
}
