// The lines with an amount that are no rows. Each can be found on the page, and taken as a row.

import { h } from "./dom.js";
import { count, sentence } from "./notation.js";

const SHOWN_AT_FIRST = 50;
// Those that may well be transactions come first.
const REASONS = {
  unexplained: "Could be a transaction",
  unreadable: "Could not be read",
  other_table: "In a table with other columns",
  hidden_in_table: "Invisible, among the rows",
  hinted: "Left out as you asked",
  not_booked: "Pending or declined",
  outside_period: "Dated outside the period",
  below_rows: "Under the last row",
  outside_tables: "Outside the tables",
  repeats_rows: "Repeats a row",
  repeated_page: "On a repeated page",
  other_figure: "Another figure, such as a limit",
  other_column: "In another column",
  other_currency: "A foreign amount or a rate",
  points: "Points or miles",
  hidden: "Invisible",
  zero: "Zero",
};
const ORDER = Object.keys(REASONS);

/** Returns what draws the list. */
export function leftOut(corrections, actions, view) {
  const lines = [...corrections.read.left_out.entries()]
    .sort(([, one], [, other]) => ORDER.indexOf(one.reason) - ORDER.indexOf(other.reason));
  let shown = SHOWN_AT_FIRST;

  const item = ([index, { reason, source }]) => {
    const point = () => view.viewer.point(source);
    const key = `take ${index}`;
    return h("li",
      h("button.line", { "data-key": `line ${index}`, onfocus: point, onclick: point },
        source.text, h("small", REASONS[reason] ?? sentence(reason))),
      corrections.draft.hasTaken(index)
        ? h("span.aside", "Taken")
        : corrections.draft.data.accounts.length > 0 &&
          h("button", { "data-key": key, "aria-label": `Take as a row: ${source.text}`, onclick: () => actions.takeLine(index, key) }, "Take as a row"));
  };
  const showMore = () => {
    shown *= 4;
    view.draw();
  };
  return () => h("ul.entries", { "aria-label": "Lines left out", "data-key": "lines" },
    lines.slice(0, shown).map(item),
    lines.length > shown && h("li", h("button.link", { "data-key": "more lines", onclick: showMore }, `Show more of ${count(lines.length, "line")}`)));
}
