// The list of documents beside the desk. It is one stop for Tab, and the arrow keys move within it.

import { confirmed } from "./confirmation.js";
import { addressOf, chosen } from "./desk.js";
import { all, events, remove } from "./documents.js";
import { byId, h } from "./dom.js";
import { count, dotted, sentence } from "./notation.js";

const STATES = ["mismatch", "failed", "locked", "unverified", "reconciled", "verified", "reading", "waiting"];
const list = byId("documents");
const items = new Map(); // by document

export function watchTray() {
  events.addEventListener("change", draw);
  addEventListener("hashchange", draw);
  list.addEventListener("keydown", move);
  draw();
}

function draw() {
  const [documents, current] = [new Set(all()), chosen()];
  for (const [doc, item] of items) if (!documents.has(doc) && items.delete(doc)) item.remove();
  const stop = current ?? all()[0];
  for (const doc of documents) {
    if (!items.has(doc)) items.set(doc, list.appendChild(itemFor(doc)));
    const [link, remover] = items.get(doc).children;
    const lamp = link.lastChild;
    if (lamp.dataset.state !== doc.state) [lamp.dataset.state, lamp.textContent] = [doc.state, sentence(doc.state)];
    link.ariaCurrent = doc === current ? "true" : null;
    link.tabIndex = remover.tabIndex = doc === stop ? 0 : -1;
  }
  byId("batch-link").hidden = list.hidden = !documents.size;
  byId("batch-link").ariaCurrent = current ? null : "true";
  byId("batch-size").textContent = count(documents.size, "file");
  const counts = STATES.map((state) => [all().filter((doc) => doc.state === state).length, state]);
  byId("tally").textContent = dotted(...counts.map(([number, state]) => number && `${number}\u00a0${state}`));
}

function itemFor(doc) {
  const folder = doc.name.slice(0, doc.name.lastIndexOf("/") + 1);
  return h("li",
    h("a", { href: addressOf(doc), title: doc.name }, h("span.name", doc.name.slice(folder.length)), h("span.lamp")),
    h("button.quiet", { "aria-label": `Remove ${doc.name}`, onclick: () => removeListed(doc) }, "×"));
}

async function removeListed(doc) {
  if (doc.edits && !(await confirmed(`Remove ${doc.name}?`, "Your corrections to it are deleted too.", "Remove"))) return;
  const at = all().indexOf(doc);
  const neighbour = all()[at + 1] ?? all()[at - 1];
  if (doc === chosen()) location.replace(neighbour ? addressOf(neighbour) : "#extract");
  remove(doc);
  (items.get(neighbour)?.firstChild ?? byId("files")).focus();
}

function move(event) {
  const item = event.target.closest("li");
  const next = { ArrowDown: item?.nextSibling, ArrowUp: item?.previousSibling, Home: list.firstChild, End: list.lastChild }[event.key];
  if (!next) return;
  event.preventDefault();
  next.firstChild.focus();
}
