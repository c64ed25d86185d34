// A table of selectable values. It is one stop for Tab, arrow keys move in it, and a long one is paged and searchable.

import { fill, h } from "./dom.js";
import { count } from "./notation.js";
import { pager } from "./pager.js";
import { textOf, within } from "./pointers.js";

const PAGE_ROWS = 100;
const SEARCH_FROM_ROWS = 25;
const ROW_STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
const COLUMN_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export class Grid {
  #rows;
  #pointer;
  #columns;
  #findings;
  #matches; // the indexes of the rows that pass the search
  #page = 1;
  #body = h("tbody", { onkeydown: (event) => this.#move(event), onfocusin: ({ target }) => this.#stopAt(target) });
  #pager = pager("page of rows", (page) => this.#turn(page));
  #tally = h("span.aside", { role: "status" });
  #search = h("input", { type: "search", placeholder: "Find rows", "aria-label": "Find rows" });

  /** Each column has a `heading`, a `kind` for its style, and a `cell(row, pointer)` that gives its content. */
  constructor(label, rows, pointer, columns, findings) {
    [this.#rows, this.#pointer, this.#columns, this.#findings] = [rows, pointer, columns, findings];
    const headings = columns.map(({ heading, kind }) => h(`th.${kind}`, { scope: "col" }, heading));
    this.element = h("div.grid",
      rows.length >= SEARCH_FROM_ROWS && h("div.toolbar", this.#search, this.#tally, this.#pager.element),
      h("div.scroller", h("table", { "aria-label": label }, h("thead", h("tr", headings)), this.#body)));
    this.#search.addEventListener("input", () => this.#filter());
    findings.addEventListener("reveal", ({ detail }) => this.#reveal(detail));
    findings.addEventListener("select", () => this.#stopAt(this.#body.querySelector("[aria-current]")));
    for (const control of this.element.querySelectorAll(".toolbar [aria-label]")) control.dataset.key = `${control.ariaLabel} ${pointer}`;
    const { search = "", page = 1 } = (rows.length >= SEARCH_FROM_ROWS && findings.places.get(pointer)) || {};
    this.#search.value = search;
    this.#filter(page);
  }

  #filter(page = 1) {
    // People type an amount as they see it, grouped, and the rows hold it without.
    const plain = (text) => text.toLowerCase().replaceAll(",", "");
    const wanted = plain(this.#search.value.trim());
    const passes = (index) => !wanted || plain(Object.values(this.#rows[index]).map(textOf).join(" ")).includes(wanted);
    this.#matches = [...this.#rows.keys()].filter(passes);
    this.#tally.textContent = count(this.#matches.length, "row");
    this.#turn(page);
  }

  #reveal(pointer) {
    if (pointer === this.#pointer || !within(pointer, this.#pointer)) return;
    this.#search.value = "";
    this.#filter(pageOf(parseInt(pointer.slice(this.#pointer.length + 1))));
  }

  #turn(wanted) {
    const pages = Math.ceil(this.#matches.length / PAGE_ROWS) || 1;
    const page = (this.#page = Math.min(wanted, pages));
    this.#findings.places.set(this.#pointer, { search: this.#search.value, page });
    this.#pager.show(page, pages);
    this.#pager.element.hidden = pages === 1;
    const first = (page - 1) * PAGE_ROWS;
    const shown = this.#matches.slice(first, first + PAGE_ROWS);
    fill(this.#body, shown.map((index, offset) => this.#row(index, first + offset)));
    for (const value of this.#body.querySelectorAll(".value")) value.tabIndex = -1;
    this.#stopAt(this.#body.querySelector(".value"));
    const { top } = this.element.getBoundingClientRect();
    if (top < 0) this.element.scrollIntoView();
  }

  #row(index, position) {
    const pointer = `${this.#pointer}/${index}`;
    const problems = this.#findings.problemsWithin(pointer);
    const cells = this.#columns.map(({ kind, cell }) => h(`td.${kind}`, cell(this.#rows[index], pointer)));
    return [
      h(`tr${problems.length ? ".faulty" : ""}${this.#findings.isAdded(pointer) ? ".added" : ""}`, { "data-position": position }, cells),
      problems.map(({ message }) => h("tr.reason", h("td", { colspan: cells.length }, message))),
    ];
  }

  #stopAt(value) {
    if (!value) return;
    this.#body.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    value.setAttribute("tabindex", 0);
  }

  #move(event) {
    if (event.altKey || event.metaKey || !(event.key in ROW_STEPS || event.key in COLUMN_STEPS)) return;
    event.preventDefault();
    const row = event.target.closest("tr");
    if (event.key in COLUMN_STEPS) {
      const values = valuesIn(row);
      values[values.indexOf(event.target) + COLUMN_STEPS[event.key]]?.focus();
      return;
    }
    const column = event.target.closest("td").cellIndex;
    const wanted = Number(row.dataset.position) + ROW_STEPS[event.key];
    const position = Math.min(Math.max(wanted, 0), this.#matches.length - 1);
    if (pageOf(position) !== this.#page) this.#turn(pageOf(position));
    // The same field comes first, so that going down from a debit reaches a credit's amount and not its balance.
    const distance = (value) =>
      fieldOf(value) === fieldOf(event.target) ? -1 : Math.abs(value.closest("td").cellIndex - column);
    const values = valuesIn(this.#body.querySelector(`[data-position="${position}"]`));
    values.sort((one, other) => distance(one) - distance(other))[0]?.focus();
  }
}

const pageOf = (position) => Math.floor(position / PAGE_ROWS) + 1;
const valuesIn = (row) => [...row.querySelectorAll(".value")];
const fieldOf = (value) => value.dataset.pointer.split("/").at(-1);
