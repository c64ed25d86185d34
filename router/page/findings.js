// What a result says of each JSON pointer: whether it is printed, its problems, and whether it is selected.

import { h } from "./dom.js";

export const within = (pointer, parent) => pointer === parent || pointer.startsWith(`${parent}/`);

/** Tells views of a "select", and of a "reveal" just before a value is focused. Each has the pointer as `detail`. */
export class Findings extends EventTarget {
  /** The element that holds the values. */
  root = null;
  #selected = null;
  #sources;
  #problems;

  constructor(sources, problems) {
    super();
    this.#sources = sources;
    this.#problems = problems;
  }

  problemsWithin(pointer) {
    return this.#problems.filter(({ path }) => within(path, pointer));
  }

  /** A value that can be selected. Null is shown as `absent`. */
  value(pointer, text, absent = "—") {
    const faults = this.#problems.filter(({ path }) => path === pointer);
    if (text === null && !faults.length) return h("span.absent", absent);
    const kinds = `${faults.length ? ".faulty" : ""}${pointer in this.#sources ? "" : ".unprinted"}`;
    return h(`button.value${kinds}`, {
      "data-pointer": pointer,
      "aria-current": pointer === this.#selected,
      title: faults.map(({ message }) => message).join(" ") || null,
    }, text ?? "—");
  }

  select(pointer) {
    this.#selected = pointer;
    this.root.querySelector(".value[aria-current]")?.removeAttribute("aria-current");
    this.#find(`[data-pointer="${CSS.escape(pointer)}"]`)?.setAttribute("aria-current", "true");
    this.dispatchEvent(new CustomEvent("select", { detail: pointer }));
  }

  /** Focuses the value at a pointer, or else one under it or beside it. */
  reveal(pointer) {
    this.dispatchEvent(new CustomEvent("reveal", { detail: pointer }));
    const under = (parent) => this.#find(`[data-pointer^="${CSS.escape(parent)}/"]`);
    const exact = this.#find(`[data-pointer="${CSS.escape(pointer)}"]`);
    const value = exact ?? under(pointer) ?? under(pointer.replace(/\/[^/]*$/, ""));
    value?.focus({ preventScroll: true });
    value?.scrollIntoView({ block: "center" });
  }

  #find(selector) {
    return this.root.querySelector(selector);
  }
}
