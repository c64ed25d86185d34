// What a document stores once it has corrections, and what becomes of them when it is read again.
//
// `doc.edits` is `{read, steps}`, where `read` is the JSON of the fields that corrections replace. Each step `says`
// what it did. Beside the steps of draft.js there are these, which change what the reader found:
//   {kind: "dismiss", code}    {kind: "figure", index, text}    and, for a schema, {kind: "confirm", id}

import { Draft } from "./draft.js";
import { textOf, valueAt } from "./pointers.js";
import { parseResult } from "./records.js";
import { correctedExtraction } from "./schema-result.js";

const UNCHECKED = { code: "unchecked", message: "The corrections have not been checked yet.", path: "" };

export const isUnchecked = ({ verification }) => verification.problems.some(({ code }) => code === UNCHECKED.code);

/** The document's result without its corrections. */
export const asRead = ({ result, edits, fields }) => (edits ? { ...result, ...parseResult(edits.read, fields) } : result);

/** The `result` and the `edits` that these steps make of `read`. `json` is an earlier `edits.read` of it, if there is one. */
export function corrected(read, steps, isStatement, json) {
  if (!steps.length) return { result: read, edits: undefined };
  const { data, verification, sources, confidence } = read;
  return {
    result: (isStatement ? uncheckedStatement : correctedExtraction)(read, new Draft(data, steps), steps),
    edits: { read: json ?? JSON.stringify({ data, verification, ...(!isStatement && { sources, confidence }) }), steps },
  };
}

/** The indexes of the reader's figures that are still checked. A total that is of no rows goes with its dismissed problem. */
export function figuresInUse({ verification: { figures = [] } }, steps) {
  const isDismissed = steps.some(({ code }) => code === "total_unexplained");
  return [...figures.keys()].filter((index) => !isDismissed || figures[index].holds || figures[index].kind !== "total");
}

/** What is stored and sent until the service has answered. It never keeps the reader's `verified`. */
function uncheckedStatement(read, draft, steps) {
  const dismissed = steps.filter(({ kind }) => kind === "dismiss").map(({ code }) => code);
  const figures = figuresInUse(read, steps).map((index) => {
    const figure = read.verification.figures[index];
    const text = steps.findLast((step) => step.kind === "figure" && step.index === index)?.text;
    return text ? { ...figure, source: { ...figure.source, text } } : figure;
  });
  const problems = read.verification.problems.filter(({ code }) => !dismissed.includes(code));
  const as_read = { checks: read.verification.checks, problems, figures };
  return { ...read, data: draft.data, verification: { status: "unverified", checks: [], problems: [UNCHECKED], figures, as_read } };
}

/** The changes to a document that has a `fresh` result. Corrections stay if they still fit it, and are else named in `dropped`. */
export function afterReading(doc, fresh) {
  const [steps, { schema }] = [doc.edits?.steps ?? [], doc.fields];
  const earlier = steps.length > 0 && (doc.earlierFields ?? doc.fields).schema === schema && asRead(doc);
  const fits = earlier && (schema ? haveSameValues(earlier, fresh, steps) : outline(earlier) === outline(fresh));
  // A person's word was for the doubt as it stood, and not for another of its kind.
  const doubts = ({ verification }, code) => JSON.stringify(verification.problems.filter((problem) => problem.code === code));
  const kept = fits ? steps.filter(({ kind, code }) => kind !== "dismiss" || doubts(earlier, code) === doubts(fresh, code)) : [];
  const dropped = steps.filter((step) => !kept.includes(step) && step.kind !== "dismiss").map(({ says }) => says);
  const changes = corrected(fresh, kept, !schema);
  return { ...changes, state: changes.result.verification.status, dropped };
}

/** All that a statement's steps refer to by its position. */
const outline = ({ data, left_out, verification }) => JSON.stringify([
  data.accounts.map(({ transactions }) => transactions.map(({ amount, direction }) => [amount, direction])),
  [left_out, verification.figures].map((list) => list.map(({ source }) => source.text)),
]);

function haveSameValues(earlier, fresh, steps) {
  const printed = ({ data, sources }, id) => JSON.stringify([valueAt(data, id) === undefined, textOf(valueAt(data, id)), sources[id]]);
  return steps.flatMap(({ id, values }) => id ?? Object.keys(values)).every((id) => printed(earlier, id) === printed(fresh, id));
}
