// The pages of a text file. It is recognised and decoded as `extraction.reading` does it, so that offsets agree.

import { h } from "./dom.js";

const SAMPLE_BYTES = 65536;
// A page ends at a form feed, or after so many lines that laying it out would be felt.
const PAGE = /(?:[^\n\f]*\n){0,999}[^\n\f]*[\n\f]?/gu;

export class PlainText {
  #pages = []; // each with its `text`, and its `start` in code points

  /** Null for a PDF or a picture. */
  static async open(file) {
    const head = String.fromCharCode(...(await bytesOf(file.slice(0, 4096))));
    const isPdf = /^[ \t-\r]*%PDF/.test(head) || (head.slice(0, 1024).includes("%PDF-") && head.includes(" obj"));
    return isPdf || /^(\x89PNG|\xff\xd8\xff)/.test(head) ? null : new PlainText(decode(await bytesOf(file)));
  }

  constructor(whole) {
    let start = 0;
    for (const text of whole.trimEnd().match(PAGE).filter(Boolean)) {
      this.#pages.push({ text, start });
      start += [...text].length;
    }
    this.count = this.#pages.length;
  }

  pageOf(source) {
    return this.#pages.findLastIndex(({ start }) => start <= source.start) + 1;
  }

  draw(number, source) {
    const { text, start } = this.#pages[number - 1];
    const points = [...text];
    const part = (from, to) => points.slice(from, to).join("").replace(/\r\n?/g, "\n").replace("\f", "");
    if (!source) return h("pre.sheet", part(0));
    const [from, to] = [source.start - start, source.end - start];
    return h("pre.sheet", part(0, from), h("mark", part(from, to)), part(to));
  }
}

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

function decode(bytes) {
  const begins = (...mark) => mark.every((byte, index) => bytes[index] === byte);
  const as = (encoding, fatal = false) => new TextDecoder(encoding, { fatal }).decode(bytes);
  if (begins(0xff, 0xfe, 0, 0) || begins(0, 0, 0xfe, 0xff)) return utf32(bytes);
  if (begins(0xff, 0xfe)) return as("utf-16le");
  if (begins(0xfe, 0xff)) return as("utf-16be");
  if (begins(0xef, 0xbb, 0xbf)) return as("utf-8");

  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const [even, odd] = [0, 1].map((side) => sample.filter((byte, index) => !byte && index % 2 === side).length);
  if (Math.max(even, odd) > Math.max(sample.length / 20, 4 * Math.min(even, odd))) {
    return as(even > odd ? "utf-16be" : "utf-16le");
  }
  try {
    return as("utf-8", true);
  } catch {
    return as("windows-1252");
  }
}

/** `TextDecoder` has no UTF-32. */
function utf32(bytes) {
  const view = new DataView(bytes.buffer);
  let text = "";
  for (let at = 4; at + 4 <= bytes.length; at += 4) {
    const point = view.getUint32(at, bytes[0] === 0xff);
    text += String.fromCodePoint(point > 0x10ffff ? 0xfffd : point);
  }
  return text;
}
