// Previous, next, and a field to jump to a page.

import { h } from "./dom.js";

/** `noun` names a page for a screen reader. `turn` is called with a page's number, which counts from 1. */
export function pager(noun, turn) {
  let current = 1;
  let last = 1;
  const go = (number) => turn(Math.min(Math.max(Math.round(number) || current, 1), last));
  const step = (label, sign, by) => h("button.quiet", { "aria-label": label, onclick: () => go(current + by) }, sign);
  const [back, forth] = [step(`Previous ${noun}`, "‹", -1), step(`Next ${noun}`, "›", 1)];
  const field = h("input", { inputmode: "numeric", "aria-label": `Go to ${noun}`, onchange: () => go(field.value) });
  const total = h("span");
  return {
    element: h("div.pager", back, field, total, forth),
    show(number, pages) {
      [current, last] = [number, pages];
      field.value = current;
      total.textContent = `of ${last}`;
      // A button that is truly disabled would drop the keyboard's focus.
      back.ariaDisabled = current === 1;
      forth.ariaDisabled = current === last;
    },
  };
}
