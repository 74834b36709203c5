// The controls above a list, which narrow it by leading to another address.
import { type Child, field, form, h, select } from "../../ui/dom";
import { refresh } from "../../ui/shell";

export const filterBar = (...controls: Child[]) => h("div", "filters", ...controls);

let lastChooser: string | undefined;

/** A list whose choices lead to other addresses. It has the focus there too, for the arrow keys. */
export function chooser(
  label: string,
  choices: [label: string, value: string][],
  current: string,
  addressFor: (value: string) => string,
) {
  const list = select(choices, current);
  list.onchange = () => {
    lastChooser = label;
    location.assign(addressFor(list.value));
  };
  if (lastChooser === label) {
    lastChooser = undefined;
    requestAnimationFrame(() => list.focus());
  }
  return field(label, list);
}

/** A form that leads to the address of what is typed in it. */
export function finder(label: string, addressFor: (text: string) => string, value = "") {
  const input = h("input", { type: "search", value, required: true, spellcheck: false });
  input.pattern = ".*\\S.*";
  const find = () => {
    const before = location.hash;
    location.assign(addressFor(input.value.trim()));
    if (location.hash === before) refresh();
  };
  return form(find, "Find", field(label, input));
}
