// The document as it is printed, a page at a time, with the selected value marked.

import { fill, h } from "./dom.js";
import { pager } from "./pager.js";
import { Pictures } from "./pictures.js";
import { PlainText } from "./plain-text.js";

export class Viewer {
  #sheets; // a promise of `Pictures` or of `PlainText`, which have the same methods
  #number = 1;
  #latest = null; // the request that may still change the pane
  #pager = pager("page", (number) => this.#show(number).then(() => this.#pane.scrollTo(0, 0)));
  #caption = h("span.caption", { role: "status" }, "Select a value to find it here");
  #pane = h("div.pane", { tabindex: 0, role: "group", "aria-label": "Page" });
  #zoom = h("button.quiet", { "aria-pressed": "false", onclick: () => this.#toggleZoom() }, "Zoom");

  constructor({ file, options }, result, signal) {
    this.#sheets = PlainText.open(file)
      .then((text) => text ?? new Pictures(file, options.password, result.pages, signal));
    this.element = h("section.viewer", { "aria-label": "Document" },
      h("div.toolbar", this.#caption, this.#zoom, this.#pager.element), this.#pane);
    this.#pager.show(1, result.pages);
    this.#show(1);
  }

  /** Marks one of a result's `sources`. A value that has none clears the mark. */
  point(source) {
    fill(this.#caption, source ? ["Printed as ", h("q", source.text)] : "This value has no place in the document");
    this.#show(source ? null : this.#number, source);
  }

  /** Shows the page of a number, or else the page of a source. */
  async #show(number, source) {
    const request = (this.#latest = Symbol());
    this.#pane.ariaBusy = true;
    let sheet;
    try {
      const sheets = await this.#sheets;
      this.#number = number ?? sheets.pageOf(source);
      this.#pager.show(this.#number, sheets.count);
      sheet = await sheets.draw(this.#number, source);
    } catch (error) {
      sheet = h("p.note.bad", `This page cannot be shown. ${error.message}`);
    }
    if (request !== this.#latest) return;
    this.#pane.ariaBusy = false;
    fill(this.#pane, sheet);
    this.#scrollToMark();
  }

  #toggleZoom() {
    this.#zoom.ariaPressed = this.#pane.classList.toggle("zoomed");
    this.#scrollToMark();
  }

  /** Only the pane moves: `scrollIntoView` would also take the window away from the selected value. */
  #scrollToMark() {
    const mark = this.#pane.querySelector("mark")?.getBoundingClientRect();
    if (!mark) return;
    const pane = this.#pane.getBoundingClientRect();
    const shift = (start, end) =>
      mark[start] < pane[start] + 16 || mark[end] > pane[end] - 16
        ? (mark[start] + mark[end] - pane[start] - pane[end]) / 2
        : 0;
    this.#pane.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}
