// The corrections that were made, the latest first. Any one of them can be undone.

import { h } from "./dom.js";

export function history(corrections, actions) {
  const item = (step, at) => h("li", h("span", step.says),
    h("button", { "data-key": `undo ${at}`, "aria-label": `Undo: ${step.says}`, onclick: () => actions.undo(step) }, "Undo"));
  return h("ul.entries", { "aria-label": "Corrections", "data-key": "history" },
    corrections.steps.map(item).reverse(),
    corrections.steps.length > 1 && h("li", h("button.link", { onclick: () => corrections.undoAll() }, "Undo all")));
}
