// One document's corrections: keeps their steps, stores the result that they give, and has the service check it.
//
// `doc.edits` is `{read, steps}`, where `read` is the JSON of the fields that corrections replace. Each step `says`
// what it did. Beside the steps of draft.js there are these, which change what the reader found:
//   {kind: "dismiss", code}    {kind: "figure", index, text}    and, for a schema, {kind: "confirm", id}

import { verify } from "./api.js";
import { save } from "./documents.js";
import { Draft, without } from "./draft.js";
import { parseResult } from "./records.js";
import { correctedExtraction } from "./schema-result.js";

const UNCHECKED = { code: "unchecked", message: "The corrections have not been checked yet.", path: "" };

/** Tells of each "change". */
export class Corrections extends EventTarget {
  /** Whether the service's answer is awaited; and the error, if none came. */
  checking = false;
  error = null;
  #doc;
  #posted;
  #busy = false;

  constructor(doc) {
    super();
    this.#doc = doc;
    this.isStatement = !doc.fields.schema;
    this.read = doc.edits ? { ...doc.result, ...parseResult(doc.edits.read, doc.fields) } : doc.result;
    this.steps = doc.edits?.steps ?? [];
    this.draft = new Draft(this.read.data, this.steps);
    this.verification = doc.result.verification;
    const wasCutOff = this.verification.problems.some(({ code }) => code === UNCHECKED.code);
    if (wasCutOff) this.#apply(this.steps);
    else if (!doc.edits) this.#findDifferences();
  }

  add(step) {
    this.#apply([...this.steps, step]);
  }

  undo(step) {
    this.#apply(without(this.steps, step));
  }

  undoAll() {
    this.#apply([]);
  }

  checkAgain() {
    this.#apply(this.steps);
  }

  /** Where the value at `pointer` is printed, or the line that its row was taken from. */
  sourceOf(pointer) {
    const added = this.draft.addition(pointer);
    return added ? this.read.left_out[added.line]?.source : this.read.sources[this.draft.idOf(pointer)];
  }

  #apply(steps) {
    const before = this.draft;
    this.steps = steps;
    this.draft = new Draft(this.read.data, steps);
    this.error = null;
    this.checking = this.isStatement && steps.length > 0;
    const result = !steps.length ? this.read
      : this.isStatement ? uncheckedStatement(this.read, this.draft, steps)
      : correctedExtraction(this.read, this.draft, steps);
    const edits = steps.length ? { read: this.#doc.edits?.read ?? this.#replaced(), steps } : undefined;
    save(this.#doc, { result, edits });
    // Until the answer comes, the problems that were on the screen stay, each at its row.
    const moved = (problem) => ({ ...problem, path: this.draft.pointerOf(before.idOf(problem.path)) ?? "" });
    this.verification = this.checking
      ? { ...result.verification, problems: this.verification.problems.map(moved) }
      : result.verification;
    this.#posted = this.checking ? result : null;
    this.#tell();
    if (this.checking) this.#check();
    else this.#findDifferences();
  }

  #replaced() {
    const { data, verification, sources, confidence } = this.read;
    return JSON.stringify(this.isStatement ? { data, verification } : { data, verification, sources, confidence });
  }

  /** One request at a time. An answer counts only while the document still has the result that was sent. */
  async #check() {
    if (this.#busy) return;
    this.#busy = true;
    const posted = this.#posted;
    const { verification, error } = await verify(posted).catch((error) => ({ error }));
    this.#busy = false;
    if (posted !== this.#posted) return this.#posted && this.#check();
    if (posted !== this.#doc.result) return;
    this.checking = false;
    this.error = error;
    this.verification = verification ?? posted.verification;
    if (verification) save(this.#doc, { result: { ...posted, verification } });
    this.#tell();
  }

  /** The reader gives a difference only in words. This adds the figures to its problems, and stores nothing. */
  async #findDifferences() {
    const read = this.read.verification;
    if (!this.isStatement || !read.problems.some(({ code }) => /_mismatch$|^reading_doubtful$/.test(code))) return;
    const answer = await verify(this.read).catch(() => null);
    if (!answer || this.steps.length) return;
    this.verification = { ...read, differences: answer.verification.problems };
    this.#tell();
  }

  /** Each figure that disagrees with the rows, as a problem with its `difference`. */
  get differences() {
    return (this.verification.differences ?? this.verification.problems).filter(({ difference }) => difference);
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

/** What is stored and sent until the service has answered. It never keeps the reader's `verified`. */
function uncheckedStatement(read, draft, steps) {
  const dismissed = steps.filter(({ kind }) => kind === "dismiss").map(({ code }) => code);
  const figures = [...(read.verification.figures ?? [])];
  for (const { index, text } of steps.filter(({ kind }) => kind === "figure")) {
    figures[index] = { ...figures[index], source: { ...figures[index].source, text } };
  }
  const problems = read.verification.problems.filter(({ code }) => !dismissed.includes(code));
  const as_read = { checks: read.verification.checks, problems, figures };
  return { ...read, data: draft.data, verification: { status: "unverified", checks: [], problems: [UNCHECKED], figures, as_read } };
}
