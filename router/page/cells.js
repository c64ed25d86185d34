// A spreadsheet's cells as a table, in pages of rows.

import { h } from "./dom.js";

const PAGE_ROWS = 100;
const PAGE_CELLS = 3000;

/** 1 is A, and 27 is AA. */
export const columnName = (column) =>
  column ? columnName(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : "";

export class Cells {
  #pages = []; // each with its sheet's `name` and `columns`, and its `rows` as pairs of a number and the cells by column
  #drawn = null;

  constructor(sheets) {
    for (const sheet of sheets) {
      const rows = Object.entries(sheet.rows).map(([number, cells]) => [Number(number), cells]);
      const columns = [...new Set(rows.flatMap(([, cells]) => Object.keys(cells)))].map(Number).sort((a, b) => a - b);
      const size = Math.min(PAGE_ROWS, Math.ceil(PAGE_CELLS / columns.length));
      for (let at = 0; at < rows.length; at += size) this.#pages.push({ name: sheet.name, columns, rows: rows.slice(at, at + size) });
    }
    this.count = this.#pages.length;
  }

  pageOf({ sheet, row }) {
    return this.#pages.findLastIndex(({ name, rows }) => name === sheet && rows[0][0] <= row) + 1 || 1;
  }

  draw(number, source) {
    if (this.#drawn?.number !== number) this.#drawn = { number, table: table(this.#pages[number - 1]) };
    const { table: drawn } = this.#drawn;
    const mark = drawn.querySelector("mark");
    mark?.replaceWith(...mark.childNodes);
    const cell = source && drawn.querySelector(`[data-cell="${Number(source.row)} ${Number(source.column)}"]`);
    cell?.append(h("mark", [...cell.childNodes]));
    return drawn;
  }
}

function table({ name, columns, rows }) {
  const cell = (number, column, text = "") =>
    h(/^[^\p{L}]*\d[^\p{L}]*$/u.test(text) ? "td.figure" : "td", { "data-cell": `${number} ${column}` }, text);
  return h("table.sheet", { "aria-label": name ?? "Cells" },
    name && h("caption", name),
    h("thead", h("tr", h("td"), columns.map((column) => h("th", { scope: "col" }, columnName(column))))),
    h("tbody", rows.map(([number, cells]) =>
      h("tr", h("th", { scope: "row" }, String(number)), columns.map((column) => cell(number, column, cells[column]))))));
}
