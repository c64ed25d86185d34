// What needs attention, the gravest first: each with its reason, and the next step beside it.

import { addressOf } from "./desk.js";
import { all, isPending, remove, reread } from "./documents.js";
import { byId, h } from "./dom.js";
import { failureSteps, passwordForm, wayBack } from "./interlude.js";
import { drawKeyed } from "./keyed.js";
import { accountName, isRead, statements } from "./ledger.js";
import { findingWording } from "./ledger-wording.js";
import { balancesFromNeighbours, takeBalances } from "./neighbours.js";
import { count, sentence } from "./notation.js";
import { join, loosePhotos, split } from "./photos.js";
import { isUnrecognised } from "./unrecognised.js";
import { isNote, wording } from "./wording.js";

const GRAVITY = ["photos", "mismatch", "locked", "failed", "account_assumed", "account_unknown", "conflict", "break", "gap", "unverified"];
const DATE_DOUBTS = ["date_order_ambiguous", "date_order_contradicted", "ambiguous_date"];
const DROPPED = { code: "dropped", message: "It was read again, and some of your corrections no longer fit." };
const SHOWN_AT_FIRST = 8;

export function attentionView() {
  const heading = h("h3", { id: "attention-title", tabindex: -1 });
  const [list, calm] = [h("ul"), h("p.calm")];
  let [showsAll, last] = [false, null];
  const more = h("button.link", { onclick: () => ((showsAll = !showsAll), draw(last)) });
  const forAllFailed = (act) => h("button.link", { onclick: () => (heading.focus(), act(failed())) });
  const retry = forAllFailed((docs) => docs.forEach((doc) => doc.file && reread(doc)));
  const discard = forAllFailed((docs) => remove(...docs));

  /** `ledger` is null while there is none. */
  function draw(ledger) {
    last = ledger;
    const rank = ({ kind }) => (GRAVITY.includes(kind) ? GRAVITY.indexOf(kind) : GRAVITY.length);
    const items = [...fileItems(ledger), ...loosePhotos().map(photosItem), ...(ledger?.accounts.flatMap(accountItems) ?? [])].sort((a, b) => rank(a) - rank(b));
    heading.textContent = items.length ? `Needs attention (${items.length})` : "Needs attention";
    drawKeyed(list, showsAll ? items : items.slice(0, SHOWN_AT_FIRST), heading);
    more.hidden = items.length <= SHOWN_AT_FIRST;
    more.textContent = showsAll ? "Show fewer" : `Show all ${items.length}`;
    retry.hidden = discard.hidden = failed().length < 3;
    retry.textContent = `Try the ${failed().length} failed files again`;
    discard.textContent = `Remove the ${failed().length} failed files`;
    const isDone = !all().some(isPending) && Boolean(ledger?.isCurrent || !statements().length);
    calm.hidden = items.length > 0;
    calm.classList.toggle("done", isDone);
    calm.textContent = !isDone ? "Nothing so far." : ledger ? "Nothing. Every statement adds up, with no gap or break between them." : "Nothing.";
  }
  return { element: h("section.attention", { "aria-labelledby": heading.id }, heading, calm, list, h("p.steps", more, retry, discard)), draw };
}

const failed = () => all().filter(({ state, result }) => state === "failed" && !result);

/** A file's error or problems. Of the notes, only an attachment that was left out bears on the books. */
function troubles(doc) {
  if (!isRead(doc)) return doc.error ? [doc.error] : [];
  const problems = doc.result.verification.problems.filter((problem) => !isNote(problem) || problem.code === "attachment_unread");
  return doc.dropped?.length ? [DROPPED, ...problems] : problems;
}

const doubtsDates = (doc) => troubles(doc).some(({ code }) => DATE_DOUBTS.includes(code));

function fileItems(ledger) {
  const alike = [all().filter(({ state }) => state === "locked"), all().filter(doubtsDates)];
  return all().flatMap((doc) => fileItem(doc, ledger, alike.some((docs) => docs.length > 1 && docs.includes(doc))));
}

/** `hasPeers` says that the step for this file can be offered for others too. */
function fileItem(doc, ledger, hasPeers) {
  const found = troubles(doc);
  if (!found.length) return [];
  // The order of dates is settled first, since that reads the file again. Then come sums that fail.
  const first = found.find(({ code }) => DATE_DOUBTS.includes(code)) ?? found.find(({ code }) => code.endsWith("_mismatch")) ?? found[0];
  const { reason, next } = wording(first);
  const balances = first.code === "not_anchored" && balancesFromNeighbours(doc, first.path, ledger);
  const actions = () => [
    balances && h("button", { onclick: () => takeBalances(doc, balances) }, "Use their balances"),
    steps(doc),
    doc.pageNames && doc.file && !doc.edits && h("button", { onclick: () => split(doc) }, "Read the photos apart"),
  ];
  const advice = balances ? "The statements beside it give the balances that it lacks." : next;
  const build = () => item(doc.state, sentence(doc.state), h("a", { href: addressOf(doc) }, doc.name),
    [reason, found.length > 1 && h("span.aside", ` And ${count(found.length - 1, "more problem")}.`)], advice, actions());
  return { kind: doc.state, key: JSON.stringify([doc.id, doc.state, first, found.length, hasPeers, balances, Boolean(doc.edits)]), build };
}

function photosItem(photos) {
  const build = () => item("photos", count(photos.length, "photo"), `${photos[0].name} to ${photos.at(-1).name}`,
    "None of them is a whole statement that adds up.", "If they are the pages of one statement, join them.",
    h("button", { onclick: () => join(photos) }, "Read as one statement"));
  return { kind: "photos", key: `photos ${photos.map(({ id }) => id)}`, build };
}

function steps(doc) {
  if (doc.state === "locked") return [passwordForm(doc), wayBack(doc)];
  if (doc.state === "failed") return [isUnrecognised(doc) && opener(doc, "Open"), failureSteps(doc)];
  return doubtsDates(doc) ? dateOrders(doc) : opener(doc, "Open");
}

const opener = (doc, label) => h("a.button", { href: addressOf(doc), "aria-label": `${label}: ${doc.name}` }, label);

function dateOrders(doc) {
  const others = () => all().filter((other) => other !== doc && doubtsDates(other));
  const share = h("input", { type: "checkbox" });
  const choose = (date_order) => [doc, ...(share.checked ? others() : [])].forEach((each) => reread(each, { date_order }));
  const printed = Object.entries(doc.result.sources).find(([path]) => path.endsWith("/date"))?.[1].text;
  return [
    printed && h("span.aside", "In ", h("q", printed)),
    h("button", { onclick: () => choose("dmy") }, "Day first"),
    h("button", { onclick: () => choose("mdy") }, "Month first"),
    others().length > 0 && h("label.check", share, "Also in the other files with this doubt"),
  ];
}

/** A break that comes with a gap or a conflict follows from that, and gets no item of its own. */
function accountItems(account) {
  const isExplained = ({ files }) => account.findings.some((other) => ["gap", "conflict"].includes(other.code) && String(other.files) === String(files));
  return account.findings.filter((finding) => finding.code !== "break" || !isExplained(finding)).flatMap((finding) => {
    const { title, reason, next } = findingWording(finding);
    const docs = [...new Set(finding.files)].flatMap((name) => all().filter((doc) => doc.name === name));
    const labels = docs.length === 2 ? ["Open the earlier", "Open the later"] : docs.map(() => "Open");
    const build = () => item(finding.code, title, accountName(account), reason, next, [
      ["gap", "break"].includes(finding.code) && h("button", { onclick: () => byId("files").click() }, "Add files"),
      finding.code !== "gap" && docs.map((doc, at) => opener(doc, labels[at])),
    ]);
    return next ? { kind: finding.code, key: JSON.stringify([accountName(account), finding, docs.map(({ id }) => id)]), build } : [];
  });
}

const item = (state, label, subject, reason, next, actions) =>
  h("li", { "data-state": state },
    h("div", h("p.subject", h("span.lamp", label), h("strong", subject)), h("p", reason), h("p.next", next)),
    h("div.steps", actions));
