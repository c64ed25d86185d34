// A result's status, and its problems by kind: each kind with its reason, the next step, and buttons that take it.

import { h } from "./dom.js";
import { nameOf } from "./forms.js";
import { count, sentence, spaced } from "./notation.js";
import { rowName, rowOf, textOf, valueAt } from "./pointers.js";
import { VIOLATIONS } from "./schema-result.js";
import { plain, wording } from "./wording.js";

const SHOWN_OF_A_KIND = 20;
const VERDICTS = {
  verified: "Every page was read, and the amounts agree with the printed figures.",
  reconciled: "With what you corrected or checked, the rows agree with the statement's figures.",
  unverified: "This result is not proven. Check it against the document.",
  mismatch: "The printed figures contradict the rows.",
};
const SCHEMA_VERDICTS = { ...VERDICTS, mismatch: "The values do not fit the schema." };
// The service works these out anew at each check, so nobody's word lifts them.
const CHECKED_AGAIN = /_mismatch$|^(reading_doubtful|not_anchored|date_missing|date_outside_period)$/;
const ABOUT_FIGURES = ["total_mismatch", "total_unexplained", "daily_balance_mismatch", "reading_doubtful"];
// The problems whose next step is in a panel: the button's name, the panel, and a field in it.
const ORDER = ["Choose the order", "reading", "date_order"];
const YEAR = ["Give the year", "reading", "year"];
const LINES = ["Show the lines", "lines"];
const PANELS = {
  date_order_ambiguous: ORDER,
  date_order_contradicted: ORDER,
  ambiguous_date: ORDER,
  year_guessed: YEAR,
  date_missing: YEAR,
  line_unread: LINES,
  table_left_out: LINES,
};

/** `view` can `reveal` a pointer and `openPanel`, and has the `viewer`. */
export function verdict(corrections, problems, actions, view) {
  const { checking, error, isStatement, verification: { status, checks } } = corrections;
  const link = (name, key, onclick) => [" ", h("button.link", { "data-key": key, onclick: () => onclick(key) }, name)];
  const tools = { corrections, actions, view, link };
  const kinds = Map.groupBy(problems.filter(({ code }) => code !== "unchecked"), ({ code }) => code);
  const head = checking ? [h("strong", "Checking…")]
    : error ? [h("strong", "Not checked"), ` Your corrections are kept. ${error.message}`, link("Check again", "check", () => corrections.checkAgain())]
    : [h("strong", sentence(status)), " ", (isStatement ? VERDICTS : SCHEMA_VERDICTS)[status]];
  return h("div.verdict", { "data-state": checking ? "checking" : status },
    h("p", head),
    kinds.size > 0 && h("ul", { "aria-label": "Problems", "data-key": "problems", tabindex: 0 }, [...kinds.values()].map((kind) => kindOf(kind, tools))),
    checks.length > 0 && h("p.aside", `Checks that held: ${checks.map(spaced).join(", ")}.`));
}

function kindOf(problems, tools) {
  const { corrections, actions, view, link } = tools;
  const [{ code }] = problems;
  const { reason, next } = wording(problems[0]);
  const wasRead = corrections.read.verification.problems.some((problem) => problem.code === code);
  // A date that is missing at no row is a doubt about the page.
  const isCheckedAgain = CHECKED_AGAIN.test(code) && (code !== "date_missing" || problems.some(({ path }) => path));
  const [name, ...panel] = PANELS[code] ?? [];
  const more = problems.length - SHOWN_OF_A_KIND;
  return h("li",
    h("p", h("b", reason), " ", next,
      name && link(name, `open ${code}`, () => view.openPanel(...panel)),
      corrections.isStatement && wasRead && !isCheckedAgain &&
        link("I have checked it", `dismiss ${code}`, () => actions.dismiss(problems[0]))),
    problems.slice(0, SHOWN_OF_A_KIND).map((problem) => (corrections.isStatement ? statementCase : schemaCase)(problem, tools)),
    more > 0 && h("p.case", `And ${count(more, "more such problem")}.`),
    ABOUT_FIGURES.includes(code) && failedFigures(tools));
}

function statementCase({ code, message, path }, { corrections, actions, view, link }) {
  const account = code === "not_anchored" && valueAt(corrections.draft.data, path);
  const ends = account?.transactions ? ["opening_balance", "closing_balance"] : [];
  // If both were read, one of them is only that of a page.
  const missing = ends.some((name) => account[name] === null) ? ends.filter((name) => account[name] === null) : ends;
  const typeIn = (name) => link(`Type the ${spaced(name)}`, `type ${path}/${name}`, () => {
    view.reveal(`${path}/${name}`);
    actions.edit(`${path}/${name}`);
  });
  const target = path === rowOf(path) || path.endsWith("/direction") ? `${rowOf(path)}/amount` : path;
  const show = /\/accounts\/\d+\/|^\/period/.test(path) && link(rowOf(path) ? rowName(path) : "Show", `show ${code} ${path}`, () => view.reveal(target));
  return h("p.case", plain(message), missing.length ? missing.map(typeIn) : show);
}

function schemaCase({ code, message, path }, { corrections, actions, view, link }) {
  if (!path) return h("p.case", plain(message));
  const point = () => view.viewer.point(corrections.sourceOf(path));
  if (!actions.canEdit(path)) return h("p.case", message, link(nameOf(path), `show ${code} ${path}`, () => view.reveal(path)));
  return h("p.case.doubt", { onfocusin: point, onclick: point },
    h("span", `${nameOf(path)}: `, h("b", textOf(valueAt(corrections.draft.data, path)) ?? "none")),
    link("Correct", `correct ${code} ${path}`, (key) => actions.edit(path, key)),
    !VIOLATIONS.includes(code) && link("It is right", `confirm ${code} ${path}`, () => actions.confirm(path)),
    h("small", plain(message)));
}

function failedFigures({ corrections, actions, view, link }) {
  return [...(corrections.verification.figures ?? []).entries()]
    .filter(([, { kind, holds }]) => !holds && (kind === "total" || kind === "daily_balance"))
    .slice(0, SHOWN_OF_A_KIND)
    .map(([index, { kind, source }]) => h("p.case", `${sentence(kind)} read as `, h("q", source.text),
      link("Show", `show figure ${index}`, () => view.viewer.point(source)),
      link("It is misread", `figure ${index}`, (key) => actions.correctFigure(index, key))));
}
