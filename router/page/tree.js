// A result for a user's schema: objects as labelled values, and lists of flat records as tables.

import { h } from "./dom.js";
import { Grid } from "./grid.js";
import { sentence } from "./notation.js";

/** A number as the service wrote it. A float would round a long one. */
class Numeral extends String {}

export function treeView(json, findings) {
  const keepDigits = (_, value, context) => (typeof value === "number" ? new Numeral(context?.source ?? value) : value);
  return h("div.tree", branch(JSON.parse(json, keepDigits).data, "", findings));
}

const isLeaf = (node) => node === null || typeof node !== "object" || node instanceof Numeral;
const isRecord = (node) => !isLeaf(node) && !Array.isArray(node) && Object.values(node).every(isLeaf);
const child = (pointer, name) => `${pointer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;

function branch(node, pointer, findings) {
  if (isLeaf(node)) return findings.value(pointer, node === null ? null : String(node));
  if (!Object.keys(node).length) return h("span.absent", "None");
  if (!Array.isArray(node)) {
    return h("dl", Object.entries(node).map(([name, value]) =>
      h(isLeaf(value) ? "div.leaf" : "div.branch",
        h("dt", sentence(name)), h("dd", branch(value, child(pointer, name), findings)))));
  }
  if (node.every(isRecord)) return table(node, pointer, findings);
  return h("ol", node.map((item, index) => h("li", branch(item, `${pointer}/${index}`, findings))));
}

function table(records, pointer, findings) {
  const columns = [...new Set(records.flatMap(Object.keys))].map((name) => ({
    heading: sentence(name),
    kind: records.some((record) => record[name] instanceof Numeral) ? "figure" : "text",
    cell: (record, at) => branch(Object.hasOwn(record, name) ? record[name] : null, child(at, name), findings),
  }));
  return new Grid(sentence(pointer.split("/").at(-1) || "items"), records, pointer, columns, findings).element;
}
