// The batch as a whole: how far it is, what needs attention, the ledger, and each account's months.

import { accountsView } from "./accounts.js";
import { pause } from "./api.js";
import { attentionView } from "./attention.js";
import { categoriesForm } from "./categories.js";
import { confirmed } from "./confirmation.js";
import { all, events, isPending, remove } from "./documents.js";
import { byId, fill, h } from "./dom.js";
import { currentLedger, statements } from "./ledger.js";
import { ledgerDownload } from "./ledger-download.js";
import { count, dotted } from "./notation.js";

// While files are being read, the ledger waits this many times as long as it last took, which leaves the service to them.
const REST = 5;
const LEAST_REST_MS = 1000;

/** `signal` says that the batch has left the screen. */
export function batchView(signal) {
  const [attention, accounts, download, categories] = [attentionView(), accountsView(), ledgerDownload(), categoriesForm()];
  const [summary, trouble] = [h("p.aside"), h("div", { role: "alert" })];
  const [progress, announcement] = [h("progress", { "aria-label": "Files read" }), h("p.unseen", { role: "status" })];
  const side = h("div.side", download.element, categories.element);
  let [ledger, isStale, isAsking, rest] = [null, true, false, Promise.withResolvers()];

  function draw() {
    const [total, pending, others] = [all().length, all().filter(isPending).length, all().length - statements().length];
    Object.assign(progress, { max: total || 1, value: total - pending, hidden: !pending });
    summary.textContent = dotted(
      pending ? `${total - pending} of ${count(total, "file")} read` : count(total, "file"),
      others && `${others} read by a schema, and not in the ledger`,
      ledger && count(ledger.accounts.length, "account"),
      ledger && count(ledger.accounts.reduce((sum, { rows }) => sum + rows, 0), "row"));
    const news = pending ? "Reading…" : "All files are read.";
    if (announcement.textContent !== news) announcement.textContent = news;
    side.hidden = !statements().length;
    accounts.element.ariaBusy = isStale || isAsking;
    for (const view of [attention, accounts, download, categories]) view.draw(ledger && { ...ledger, isCurrent: !isStale && !isAsking });
  }

  async function refresh() {
    isStale = true;
    draw();
    if (!all().some(isPending)) rest.resolve();
    if (isAsking) return;
    isAsking = true;
    while (isStale && !signal.aborted) {
      isStale = false;
      const started = performance.now();
      ledger = await currentLedger().then((answer) => (fill(trouble), answer), refuse);
      if (!all().some(isPending)) continue;
      draw();
      rest = Promise.withResolvers();
      await Promise.race([rest.promise, pause(Math.max(LEAST_REST_MS, REST * (performance.now() - started)))]);
    }
    isAsking = false;
    draw();
  }

  function refuse({ code, message }) {
    const why = code === "upload_too_large" ? "Together the statements are more than the service takes at once. Remove some, and make two ledgers." : message;
    fill(trouble, h("p.note.bad", `The ledger could not be put together. ${why} `, h("button.link", { onclick: refresh }, "Try again")));
    return null;
  }

  events.addEventListener("change", refresh, { signal });
  refresh();
  return h("div.batch", h("div.columns",
    h("header", h("h2", "The batch"), h("button", { onclick: startAfresh }, "Start a new batch"), summary, progress, announcement, trouble),
    attention.element, side, accounts.element));
}

async function startAfresh() {
  const explanation = `This removes ${count(all().length, "file")} with their corrections, so download the ledger first. Your categories and kept layouts stay.`;
  if (!(await confirmed("Start a new batch?", explanation, "Remove the files"))) return;
  remove(...all());
  fill(byId("passed-over"));
  byId("files").focus();
}
