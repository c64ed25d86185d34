// The pages of a text, as the service decoded it or made it from markup, so that offsets agree.

import { h } from "./dom.js";

// A page ends at a form feed, or after so many lines that laying it out would be felt.
const PAGE = /(?:[^\n\f]*\n){0,999}[^\n\f]*[\n\f]?/gu;

export class PlainText {
  #pages = []; // each with its `text`, and its `start` in code points

  constructor(whole) {
    let start = 0;
    for (const text of whole.trimEnd().match(PAGE).filter((text, at) => text || !at)) {
      this.#pages.push({ text, start });
      start += [...text].length;
    }
    this.count = this.#pages.length;
  }

  pageOf(source) {
    return this.#pages.findLastIndex(({ start }) => start <= (source.start ?? 0)) + 1;
  }

  draw(number, source) {
    const { text, start } = this.#pages[number - 1];
    const points = [...text];
    const part = (from, to) => points.slice(from, to).join("").replace(/\r\n?/g, "\n").replace("\f", "");
    if (source?.start === undefined) return h("pre.sheet", part(0));
    const [from, to] = [source.start - start, source.end - start];
    return h("pre.sheet", part(0, from), h("mark", part(from, to)), part(to));
  }
}
