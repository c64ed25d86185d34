// The small form that opens under a value. The rest of the page stays usable, so that the document can be consulted.

import { fill, h } from "./dom.js";

export class Editor {
  element = h("div.editor", { role: "dialog", hidden: true, onkeydown: (event) => this.#escape(event) });
  #anchor = null;

  /**
   * `anchor` finds the element that it stands under, which may be drawn anew meanwhile. `fields` are by name, and
   * `first` names the one to begin in. `onsave` is called once they are valid.
   */
  open({ title, anchor, fields, first, onfocus, onsave }) {
    this.#anchor = anchor;
    const onsubmit = (event) => {
      event.preventDefault();
      this.dismiss();
      onsave();
    };
    for (const [name, { element, input }] of Object.entries(fields)) {
      element.dataset.field = name;
      input.addEventListener("focus", () => onfocus?.(name));
    }
    this.element.ariaLabel = title;
    fill(this.element, h("form", { onsubmit },
      h("h3", title),
      h("div.fields", Object.values(fields).map(({ element }) => element)),
      h("div.steps",
        h("button.primary", "Save"),
        h("button.quiet", { type: "button", onclick: () => this.dismiss() }, "Cancel"))));
    this.element.hidden = false;
    this.place();
    const { input } = fields[first] ?? Object.values(fields)[0];
    input.focus({ preventScroll: true });
    input.select?.();
    this.element.scrollIntoView({ block: "nearest" });
  }

  place() {
    const anchor = this.#anchor?.();
    if (!anchor) return;
    const frame = this.element.parentElement;
    let above = anchor.closest("tr, .case, li") ?? anchor;
    while (above.nextElementSibling?.matches(".reason")) above = above.nextElementSibling;
    const top = above.getBoundingClientRect().bottom - frame.getBoundingClientRect().top + frame.scrollTop;
    this.element.style.setProperty("--top", `${top + 4}px`);
  }

  close() {
    this.#anchor = null;
    fill(this.element).hidden = true;
  }

  /** Closes it, and gives the focus back. */
  dismiss() {
    const anchor = this.#anchor?.();
    this.close();
    anchor?.focus({ preventScroll: true });
  }

  #escape({ key }) {
    if (key === "Escape") this.dismiss();
  }
}
