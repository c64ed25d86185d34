// A file in which no statement was found, beside its pages: the person can say what its columns hold.

import { fill, h } from "./dom.js";
import { hintsForm } from "./hints-form.js";
import { failureSteps } from "./interlude.js";
import { apply, kept } from "./layouts.js";
import { Viewer } from "./viewer.js";

const NOTHING_READ = { read: { data: { accounts: [] } }, isStatement: true, steps: [] };

export const isUnrecognised = ({ state, error, file }) => state === "failed" && error.code === "not_a_statement" && Boolean(file);

/** `signal` says that it has left the screen. */
export function unrecognised(doc, signal) {
  const hints = hintsForm(doc, NOTHING_READ);
  hints.update();
  return [
    h("section.result.unrecognised", { "aria-label": "Result" },
      h("header", h("h2", doc.name), h("p.steps", failureSteps(doc))),
      h("p.note.bad", { role: "alert" }, doc.error.message, " ", h("code", doc.error.code)),
      h("p", "If it is a statement, name its columns by their headings or by their places from the left. It needs a date and an amount."),
      keptLayouts(doc),
      h("div.panel", hints.element)),
    new Viewer(doc, null, signal).element,
  ];
}

/** A layout shows only in a result, so here the person says which of the kept ones it is. */
function keptLayouts(doc) {
  const element = h("p.steps", { hidden: true });
  const offer = (setting) => h("button", { onclick: () => apply(doc, setting, { kept: true }) },
    `Use the kept layout: ${[setting.layout.bank ?? [], setting.layout.headings].flat().join(", ")}`);
  kept().then((settings) => (fill(element, settings.map(offer)).hidden = !settings.length));
  return element;
}
