// Asks before something is deleted that cannot be brought back.

import { h } from "./dom.js";

/** Whether the user chose `action`. */
export function confirmed(question, explanation, action) {
  const dialog = h("dialog", { "aria-label": question },
    h("form", { method: "dialog" },
      h("h2", question),
      h("p", explanation),
      h("p.steps", h("button.danger", { value: "yes" }, action), h("button", { autofocus: true }, "Cancel"))));
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes");
  }));
}
