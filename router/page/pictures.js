// The pages of a PDF or a photo, which the service renders when they are asked for.

import { h } from "./dom.js";
import { percent } from "./notation.js";

const PIXELS_PER_POINT = 2;
const PAGES_KEPT = 8;

export class Pictures {
  #render;
  #images = new Map(); // by page number, the least recently shown first
  #wanted = null;
  #rendering = Promise.resolve();

  /** `render` gives the picture of a page, by its number. */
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
    // Each request carries the whole file. So they go one by one, and pages that were passed meanwhile are skipped.
    if (!this.#images.has(number)) await (this.#rendering = this.#rendering.catch(() => {}).then(() => this.#load()));
    if (request !== this.#wanted) return null;
    const image = this.#images.get(number);
    this.#keep(number, image);
    // A page keeps its sheet, so that moving the mark neither flickers nor scrolls.
    const sheet = image.parentElement ?? h("div.sheet", image);
    sheet.querySelector("mark")?.remove();
    if (source) sheet.append(h("mark", { style: place(source.box, image) }));
    return sheet;
  }

  async #load() {
    const { number } = this.#wanted;
    if (this.#images.has(number)) return;
    const image = h("img", { alt: `Page ${number}`, src: URL.createObjectURL(await this.#render(number)) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    this.#keep(number, image);
  }

  #keep(number, image) {
    this.#images.delete(number);
    this.#images.set(number, image);
    if (this.#images.size > PAGES_KEPT) this.#images.delete(this.#images.keys().next().value);
  }
}

function place([left, top, right, bottom], image) {
  const across = (points) => percent((points * PIXELS_PER_POINT) / image.naturalWidth);
  const down = (points) => percent((points * PIXELS_PER_POINT) / image.naturalHeight);
  return { left: across(left), top: down(top), width: across(right - left), height: down(bottom - top) };
}
