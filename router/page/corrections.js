// One document's corrections: keeps their steps, stores the result that they give, and has the service check it.

import { pause, verify } from "./api.js";
import { asRead, corrected, isUnchecked } from "./corrected.js";
import { all, events, save } from "./documents.js";
import { Draft, without } from "./draft.js";

// A tab in the background leaves the check to the one in which the correction was made, for this long.
const OTHER_TAB_MS = 10_000;

const awaited = new WeakMap(); // by a result that is being checked: its corrections

export const correctionsOf = (doc) => awaited.get(doc.result) ?? new Corrections(doc);

/** Checks the corrections that a reload cut off, and those that are carried over to a new reading. */
export function watchCorrections() {
  const check = (doc) => doc.edits && isUnchecked(doc.result) && correctionsOf(doc);
  events.addEventListener("read", ({ detail }) => check(detail));
  all().forEach(check);
}

/** Tells of each "change". */
class Corrections extends EventTarget {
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
    this.read = asRead(doc);
    this.steps = doc.edits?.steps ?? [];
    this.draft = new Draft(this.read.data, this.steps);
    this.verification = doc.result.verification;
    this.#expect(doc.result);
    if (this.checking) pause(document.hasFocus() ? 0 : OTHER_TAB_MS).then(() => this.#check());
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
    const { result, edits } = corrected(this.read, steps, this.isStatement, this.#doc.edits?.read);
    this.#expect(result);
    save(this.#doc, { result, edits });
    // Until the answer comes, the problems that were on the screen stay, each at its row.
    const moved = (problem) => ({ ...problem, path: this.draft.pointerOf(before.idOf(problem.path)) ?? "" });
    this.verification = this.checking
      ? { ...result.verification, problems: this.verification.problems.map(moved) }
      : result.verification;
    this.#tell();
    if (this.checking) this.#check();
    else this.#findDifferences();
  }

  #expect(result) {
    this.checking = isUnchecked(result);
    this.#posted = result;
    if (this.checking) awaited.set(result, this);
  }

  /** One request at a time. An answer counts only while the document still has the result that was sent. */
  async #check() {
    const posted = this.#posted;
    if (this.#busy || !this.checking || posted !== this.#doc.result) return;
    this.#busy = true;
    const { verification, error } = await verify(posted).catch((error) => ({ error }));
    this.#busy = false;
    if (posted !== this.#posted) return this.#check();
    if (posted !== this.#doc.result) return;
    awaited.delete(posted);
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
