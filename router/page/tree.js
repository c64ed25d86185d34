// A result for a user's schema: objects as labelled values, and lists of flat records as tables.

import { h } from "./dom.js";
import { Grid } from "./grid.js";
import { sentence } from "./notation.js";
import { child, isLeaf, textOf } from "./pointers.js";

export const treeView = (data, findings) => h("div.tree", branch(data, "", findings));

const isRecord = (node) => !isLeaf(node) && !Array.isArray(node) && Object.values(node).every(isLeaf);
const isNumber = (leaf) => typeof leaf === "number" || Boolean(leaf?.rawJSON);

function branch(node, pointer, findings) {
  if (isLeaf(node)) return findings.value(pointer, textOf(node));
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
    kind: records.some((record) => isNumber(record[name])) ? "figure" : "text",
    cell: (record, at) => branch(Object.hasOwn(record, name) ? record[name] : null, child(at, name), findings),
  }));
  return new Grid(sentence(pointer.split("/").at(-1) || "items"), records, pointer, columns, findings).element;
}
