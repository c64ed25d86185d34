// The document as it is printed, a page at a time, with the selected value marked.

import { Cells, columnName } from "./cells.js";
import { fill, h } from "./dom.js";
import { pager } from "./pager.js";
import { Pictures } from "./pictures.js";
import { PlainText } from "./plain-text.js";
import { previews } from "./previews.js";

const PASSWORD_ERRORS = ["password_required", "wrong_password"];

export class Viewer {
  #doc;
  #open;
  #opened = new Map(); // by attachment: a promise of `Pictures`, `PlainText` or `Cells`, which have the same methods
  #attachment; // the one that is shown, if the file is an email
  #number = 1;
  #latest = null; // the request that may still change the pane
  #pager = pager("page", (number) => this.#show(number).then(() => this.#pane.scrollTo(0, 0)));
  #caption = h("span.caption", { role: "status" }, "Select a value to find it here");
  #pane = h("div.pane", { tabindex: 0, role: "group", "aria-label": "Page" });
  #zoom = h("button.quiet", { "aria-pressed": "false", onclick: () => this.#toggleZoom() }, "Zoom");

  /** `result` is null for a file that could not be read. */
  constructor(doc, result, signal) {
    this.#doc = doc;
    const sources = [...Object.values(result?.sources ?? {}), ...(result?.left_out ?? []).map(({ source }) => source)];
    const ask = previews(doc, !result || sources.some(({ attachment, page }) => attachment || (page && result.pages > 1)), signal);
    this.#open = (attachment) => {
      const cells = sources.some((source) => source.attachment === attachment && source.row);
      return open((page) => ask({ page, attachment, cells }));
    };
    this.#attachment = sources[0]?.attachment;
    this.element = h("section.viewer", { "aria-label": "Document" },
      h("div.toolbar", this.#caption, this.#zoom, this.#pager.element), this.#pane);
    if (!result) fill(this.#caption);
    this.#pager.show(1, result?.pages ?? 1);
    this.#show(1);
  }

  /** Marks one of a result's `sources`. A value that has none clears the mark. */
  point(source) {
    fill(this.#caption, source ? ["Printed as ", h("q", source.text), place(source)] : "This value has no place in the document");
    if (source) this.#attachment = source.attachment;
    this.#show(source ? null : this.#number, source);
  }

  /** Shows the page of a number, or else the page of a source. */
  async #show(number, source) {
    const request = (this.#latest = Symbol());
    this.#pane.ariaBusy = true;
    let sheet;
    try {
      const sheets = await this.#sheets();
      if (request !== this.#latest) return;
      this.#number = number ?? sheets.pageOf(source);
      this.#pager.show(this.#number, sheets.count);
      sheet = await sheets.draw(this.#number, source);
    } catch (error) {
      sheet = PASSWORD_ERRORS.includes(error.code)
        ? this.#passwordForm(error, () => this.#show(number, source))
        : h("p.note.bad", `This page cannot be shown. ${error.message} `,
          h("button.link", { onclick: () => this.#show(number, source) }, "Try again"));
    }
    if (request !== this.#latest) return;
    this.#pane.ariaBusy = false;
    fill(this.#pane, sheet);
    this.#scrollToMark();
  }

  /** A password is not stored, so after a reload the pages need it again. */
  #passwordForm({ code }, retry) {
    const input = h("input", { type: "password", autocomplete: "off", required: true });
    const onsubmit = (event) => {
      event.preventDefault();
      this.#doc.fields = { ...this.#doc.fields, password: input.value };
      this.#pane.focus();
      retry();
    };
    return h("form", { onsubmit },
      code === "wrong_password" && h("p.note.bad", { role: "alert" }, "That password does not open it."),
      h("label", "Password, to show the pages", input),
      h("button", "Show"));
  }

  /** What failed to open is tried again. */
  #sheets() {
    const name = this.#attachment;
    if (!this.#opened.has(name)) {
      this.#opened.set(name, this.#open(name));
      this.#opened.get(name).catch(() => this.#opened.delete(name));
    }
    return this.#opened.get(name);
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

function place({ attachment, sheet, row, column }) {
  const cell = row ? ` in ${columnName(column)}${row}${sheet ? ` of ${sheet}` : ""}` : "";
  return cell + (attachment ? ` in ${attachment}` : "");
}

/** The first page tells whether the service shows the file as pictures, as a text or as cells. */
async function open(render) {
  const first = await render(1);
  const { body, headers } = first;
  if (body.type.startsWith("text/")) return new PlainText(await body.text());
  if (body.type.startsWith("application/json")) return new Cells(JSON.parse(await body.text()).sheets);
  return new Pictures((page) => (page === 1 ? first : render(page)), Number(headers.get("X-Page-Count")));
}
