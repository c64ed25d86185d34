// The pages of a PDF or a photo, which the service renders when they are asked for.

import { h } from "./dom.js";
import { percent } from "./notation.js";

const PAGES_KEPT = 8;

export class Pictures {
  #render;
  #images = new Map(); // by page number, each with its page's `size` in points; the least recently shown first
  #wanted = null;
  #rendering = Promise.resolve();

  /** `render` gives the service's answer for a page, by its number. */
  constructor(render, count) {
    this.count = count;
    this.#render = render;
  }

  pageOf(source) {
    return source.page;
  }

  /** Null if another page was asked for meanwhile. */
  async draw(number, source) {
    const request = (this.#wanted = { number });
    // Requests go one by one, and pages that were passed meanwhile are skipped.
    if (!this.#images.has(number)) await (this.#rendering = this.#rendering.catch(() => {}).then(() => this.#load()));
    if (request !== this.#wanted) return null;
    const { image, size } = this.#images.get(number);
    this.#keep(number, { image, size });
    // A page keeps its sheet, so that moving the mark neither flickers nor scrolls.
    const sheet = image.parentElement ?? h("div.sheet", image);
    sheet.querySelector("mark")?.remove();
    if (source) sheet.append(h("mark", { style: place(source.box, size) }));
    return sheet;
  }

  async #load() {
    const { number } = this.#wanted;
    if (this.#images.has(number)) return;
    const { body, headers } = await this.#render(number);
    const image = h("img", { alt: `Page ${number}`, src: URL.createObjectURL(body) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    this.#keep(number, { image, size: headers.get("X-Page-Size").split(" ").map(Number) });
  }

  #keep(number, picture) {
    this.#images.delete(number);
    this.#images.set(number, picture);
    if (this.#images.size > PAGES_KEPT) this.#images.delete(this.#images.keys().next().value);
  }
}

function place([left, top, right, bottom], [width, height]) {
  const across = (points) => percent(points / width);
  const down = (points) => percent(points / height);
  return { left: across(left), top: down(top), width: across(right - left), height: down(bottom - top) };
}
