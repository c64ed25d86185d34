// The desk, which holds the document that the address names, or else the batch.

import { batchView } from "./batch.js";
import { all, events, find } from "./documents.js";
import { byId, fill } from "./dom.js";
import { interlude } from "./interlude.js";
import { readAgain } from "./options.js";
import { review } from "./review.js";
import { isUnrecognised, unrecognised } from "./unrecognised.js";

let shown; // a document, "batch" or "welcome"
let leaving = new AbortController();

export const addressOf = (doc) => `#file/${doc.id}`;
export const chosen = () => find(Number(location.hash.match(/^#file\/(.+)/)?.[1]));
const wanted = () => chosen() ?? (all().length ? "batch" : "welcome");

export function watchDesk() {
  const follow = () => wanted() !== shown && show();
  addEventListener("hashchange", () => follow() && byId("desk").focus({ preventScroll: true }));
  events.addEventListener("change", follow);
  events.addEventListener("replace", ({ detail }) => detail === shown && show());
  show();
}

async function show() {
  const [desk, before] = [byId("desk"), shown];
  shown = wanted();
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const content = await contentFor(shown, signal);
  if (signal.aborted) return;
  const hadFocus = desk.contains(document.activeElement);
  byId("welcome").hidden = shown !== "welcome";
  fill(desk, content).hidden = shown === "welcome";
  // On a phone the desk lies below the list.
  if (before && shown !== before) desk.scrollIntoView();
  if (hadFocus || document.activeElement === document.body) {
    (desk.querySelector(".interlude [type=password]") ?? (hadFocus ? desk : null))?.focus({ preventScroll: true });
  }
}

function contentFor(doc, signal) {
  if (doc === "welcome") return null;
  if (doc === "batch") return batchView(signal);
  if (isUnrecognised(doc)) return unrecognised(doc, signal);
  return interlude(doc) ?? review(doc, () => readAgain(doc), signal);
}
