// One result beside its document: the verdict, the problems and the values, each of which leads to its place in print.

import { h } from "./dom.js";
import { downloads } from "./downloads.js";
import { Findings } from "./findings.js";
import { count, dotted, duration, sentence, spaced } from "./notation.js";
import { statementView } from "./statement.js";
import { treeView } from "./tree.js";
import { Viewer } from "./viewer.js";

const VERDICTS = {
  verified: "Every page was read, and the amounts agree with the printed figures.",
  unverified: "This result is not proven. Check it against the document.",
  mismatch: "The printed figures contradict the rows as read.",
};
// These codes say how the request went, and nothing against the result.
const NOTES = ["model_unavailable", "model_too_weak", "hint_unmatched", "hint_contradicted", "attachment_unread"];

/** `signal` says that the review has left the screen. */
export async function review(entry, again, signal) {
  const json = JSON.stringify(entry.result);
  const { result } = entry;
  const notes = result.verification.problems.filter(({ code }) => NOTES.includes(code));
  const problems = result.verification.problems.filter((problem) => !notes.includes(problem));
  const findings = new Findings(result.sources, problems);
  const viewer = new Viewer(entry, result, signal);
  const isStatement = !entry.fields.schema;

  const select = ({ target }) => {
    const pointer = target.closest("[data-pointer]")?.dataset.pointer;
    if (pointer === undefined) return;
    findings.select(pointer);
    viewer.point(result.sources[pointer]);
  };
  // Safari does not focus a button that is clicked.
  const element = h("section.result", { "aria-label": "Result", onfocusin: select, onclick: select },
    h("header",
      h("div", h("h2", entry.name), h("p.aside", cost(result), " · ",
        h("button.link", { onclick: again, title: "With the current options" }, "Read again"))),
      downloads(entry, isStatement && result.data)),
    verdict(result.verification, problems, findings),
    notes.map(({ message }) => h("p.note", { role: "note" }, message)),
    result.notice && h("p.note", result.notice),
    isStatement ? statementView(result.data, findings) : treeView(json, findings));
  findings.root = element;
  return [element, viewer.element];
}

function cost({ pages, timings, model, usage }) {
  const calls = model && `${count(usage.model_calls, "call")} to ${model}`;
  return dotted(count(pages, "page"), duration(timings.total_ms), calls);
}

function verdict({ status, checks }, problems, findings) {
  const item = ({ message, path }) => {
    const row = path.match(/\/transactions\/(\d+)/);
    const target = /\/transactions\/\d+$/.test(path) ? `${path}/amount` : path;
    const place = row ? `Row ${Number(row[1]) + 1}` : "Show";
    return h("li", message, " ", path ? h("button.link", { onclick: () => findings.reveal(target) }, place) : null);
  };
  return h("div.verdict", { "data-state": status },
    h("p", h("strong", sentence(status)), " ", VERDICTS[status]),
    problems.length > 0 && h("ul", { "aria-label": "Problems" }, problems.map(item)),
    checks.length > 0 && h("p.aside", `Checks that held: ${checks.map(spaced).join(", ")}.`));
}
