// A row of buttons, each of which unfolds one panel under it.

import { fill, h } from "./dom.js";

export class Panels {
  #panels;
  #open = null;
  #buttons = h("div.tabs");
  #body = h("div.panel");
  element = h("div.panels", this.#buttons, this.#body);

  /** `panels` has, by name, a `label()` that is false while there is nothing to show, and `draw()`. */
  constructor(panels) {
    this.#panels = panels;
  }

  open(name) {
    this.#open = name;
    this.draw();
  }

  draw() {
    const labels = Object.entries(this.#panels).map(([name, { label }]) => [name, label()]).filter(([, label]) => label);
    if (!labels.some(([name]) => name === this.#open)) this.#open = null;
    fill(this.#buttons, labels.map(([name, label]) =>
      h("button.quiet", { "data-key": `panel ${name}`, "aria-expanded": String(name === this.#open), onclick: () => this.#toggle(name) }, label)));
    const content = this.#panels[this.#open]?.draw();
    // A form that stays in place keeps what is being typed.
    if (content !== this.#body.firstChild) fill(this.#body, content).hidden = !content;
  }

  #toggle(name) {
    this.open(name === this.#open ? null : name);
    this.#buttons.querySelector(`[data-key="panel ${name}"]`).focus();
  }
}
