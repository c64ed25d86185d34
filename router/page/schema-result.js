// A result for a schema: which of its values are doubtful, and what it becomes after corrections.

import { valueAt } from "./pointers.js";

const DOUBTFUL_BELOW = 0.5;
// These make the status `mismatch`. Looking at the page does not answer them.
export const VIOLATIONS = ["missing_value", "schema_violation"];

/** The problems and a further one for each doubtful value that they only count, the least likely value first. */
export function doubtsFirst(problems, confidence = {}) {
  const named = new Set(problems.map(({ path }) => path));
  const unnamed = Object.keys(confidence).filter((path) => confidence[path] < DOUBTFUL_BELOW && !named.has(path));
  const rank = ({ code, path }) => (VIOLATIONS.includes(code) ? -1 : (confidence[path] ?? (path ? DOUBTFUL_BELOW : 2)));
  return [...problems, ...unnamed.map((path) => ({ code: "low_confidence", message: "This value is doubtful.", path }))]
    .sort((one, other) => rank(one) - rank(other));
}

/** A typed value loses its source, its confidence and its problems, and is named in a problem of its own. */
export function correctedExtraction(read, draft, steps) {
  const typed = new Set(steps.flatMap(({ values = {} }) => Object.keys(values)).filter((id) => draft.change(id)));
  const confirmed = new Set(steps.filter(({ kind }) => kind === "confirm").map(({ id }) => id));
  const stands = ({ code, path }) =>
    VIOLATIONS.includes(code)
      ? !typed.has(path) || valueAt(draft.data, path) === null
      : !typed.has(path) && !confirmed.has(path);
  const standing = read.verification.problems.filter(stands);
  const message = "Values that were typed in are not checked against the schema or any sum.";
  const problems = [...standing, ...[...typed].map((path) => ({ code: "corrected", message, path }))];
  const status = standing.some(({ code }) => VIOLATIONS.includes(code)) ? read.verification.status : "unverified";
  const except = (byPointer = {}, ...sets) =>
    Object.fromEntries(Object.entries(byPointer).filter(([path]) => !sets.some((set) => set.has(path))));
  return {
    ...read,
    data: draft.data,
    sources: except(read.sources, typed),
    confidence: except(read.confidence, typed, confirmed),
    verification: { ...read.verification, status, problems, checks: typed.size ? [] : read.verification.checks },
  };
}
