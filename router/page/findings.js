// What one drawing of a result says of each JSON pointer: whether it is printed or corrected, and its problems.

import { h } from "./dom.js";
import { parent, rowOf } from "./pointers.js";

/** Tells views of a "select", and of a "reveal" just before a value is focused. Each has the pointer as `detail`. */
export class Findings extends EventTarget {
  /** The element that holds the values. */
  root = null;
  #selected = null;
  #corrections;
  #problems = new Map(); // by each pointer that their path is within

  /** `places` outlives a drawing. In it, each table keeps its search and its page under its pointer. */
  constructor(corrections, problems, places) {
    super();
    this.#corrections = corrections;
    this.places = places;
    for (const problem of problems) {
      for (let path = problem.path; path; path = parent(path)) {
        if (!this.#problems.has(path)) this.#problems.set(path, []);
        this.#problems.get(path).push(problem);
      }
    }
  }

  problemsWithin(pointer) {
    return this.#problems.get(pointer) ?? [];
  }

  isAdded(pointer) {
    return Boolean(this.#corrections.draft.addition(pointer));
  }

  /** A value that can be selected. Where null is `optional`, it is not shown. */
  value(pointer, text, optional = false) {
    const faults = this.problemsWithin(pointer).filter(({ path }) => path === pointer);
    const correction = this.#correction(pointer);
    if (text === null && optional && !faults.length && !correction) return null;
    const isUnprinted = !correction && !this.#corrections.sourceOf(pointer);
    const kinds = { faulty: faults.length, edited: correction, unprinted: isUnprinted && text !== null, absent: text === null };
    return h(["button.value", ...Object.keys(kinds).filter((kind) => kinds[kind])].join("."), {
      "data-pointer": pointer,
      "aria-current": pointer === this.#selected && "true",
      "aria-label": text?.trim() ? null : "No value",
      title: [correction, ...faults.map(({ message }) => message)].filter(Boolean).join(" ") || null,
    }, text?.trim() ? text : "—");
  }

  /** What was done to a value, in words. A row's direction shows in where its amount stands. */
  #correction(pointer) {
    const { draft, isStatement } = this.#corrections;
    const change = draft.change(pointer);
    const flip = isStatement && pointer.endsWith("/amount") && draft.change(`${rowOf(pointer)}/direction`);
    return [change && `Corrected; read as ${change.was ?? "nothing"}.`, flip && "Flipped."].filter(Boolean).join(" ");
  }

  select(pointer) {
    this.#selected = pointer;
    this.root.querySelector(".value[aria-current]")?.removeAttribute("aria-current");
    this.#find(`[data-pointer="${CSS.escape(pointer)}"]`)?.setAttribute("aria-current", "true");
    this.dispatchEvent(new CustomEvent("select", { detail: pointer }));
  }

  /** Focuses the value at a pointer, or else one under it or beside it. */
  reveal(pointer) {
    const exact = () => this.#find(`[data-pointer="${CSS.escape(pointer)}"]`);
    const under = (above) => this.#find(`[data-pointer^="${CSS.escape(above)}/"]`);
    const wasDrawn = exact();
    if (!wasDrawn) this.dispatchEvent(new CustomEvent("reveal", { detail: pointer }));
    const value = exact() ?? under(pointer) ?? under(parent(pointer));
    value?.focus({ preventScroll: true });
    value?.scrollIntoView({ block: wasDrawn ? "nearest" : "center" });
  }

  #find(selector) {
    return this.root.querySelector(selector);
  }
}
