// The form that saves one ledger, of the batch or of an account, and says which of its files are not proved.

import { combine } from "./api.js";
import { addressOf } from "./desk.js";
import { isPending } from "./documents.js";
import { fill, h } from "./dom.js";
import { DATE_FORMATS, FORMATS, save } from "./downloads.js";
import { drawKeyed } from "./keyed.js";
import { accountName, currentLedger, hasAccounts, isProved, statements } from "./ledger.js";
import { count } from "./notation.js";
import * as store from "./store.js";

const CHOICES = {
  xlsx: "Excel (XLSX)",
  csv: "CSV",
  "bank-csv": "Bank CSV, for Xero and QuickBooks",
  ofx: "OFX",
  journal: "Journal, for hledger and Ledger",
  json: "JSON",
};

// An account's `id` changes with the batch, so the form knows it by its first statement.
const markOf = ({ statements: [{ file, path }] }) => `${path} ${file}`;

export function ledgerDownload() {
  const account = h("select");
  const format = h("select", Object.entries(CHOICES).map(([value, label]) => h("option", { value }, label)));
  const dates = h("select", DATE_FORMATS.map((form) => h("option", form)));
  const [datesField, caveats, outcome] = [h("label", "Dates", dates), h("div.caveats"), h("div", { role: "status" })];
  const button = h("button.primary", "Download ledger");
  let last = null;

  function draw(ledger) {
    last = ledger;
    const accounts = ledger?.accounts ?? [];
    const option = (value, label) => ({ key: `${value} ${label}`, build: () => h("option", { value }, label) });
    const picked = account.value;
    drawKeyed(account, [option("", "All accounts"), ...accounts.map((each) => option(markOf(each), accountName(each)))]);
    const chosen = accounts.find((each) => markOf(each) === picked);
    account.value = chosen ? picked : "";
    datesField.hidden = format.value !== "bank-csv";
    button.disabled = !statements().some(hasAccounts);
    drawKeyed(caveats, caveatsOf(ledger, chosen), button);
  }

  async function download(force) {
    fill(outcome, h("p.aside", "Putting it together…"));
    try {
      if (statements().some(isPending)) throw new Error("Some statements are still being read. Wait for them, or remove them.");
      const [picked, ledger] = [account.value, await currentLedger()];
      const chosen = ledger.accounts.find((each) => markOf(each) === picked);
      const accounts = chosen ? [chosen] : ledger.accounts;
      if (picked && !chosen) throw new Error("The accounts have just changed. Choose one again.");
      if (format.value === "bank-csv" && accounts.filter(({ rows }) => rows).length > 1) throw new Error("A bank CSV holds one account. Choose it above.");
      if (FORMATS[format.value].booked && !force && accounts.some(isUnsound)) {
        const anyway = h("button.link", { type: "button", onclick: () => (button.focus(), download(true)) }, "Download it anyway");
        return fill(outcome, h("p.note", "Some figures do not add up or are in conflict, and would be booked as they are. ", anyway));
      }
      const fields = { format: format.value, ...(force && { force }), ...(chosen && { account: chosen.id }), ...(!datesField.hidden && { date_format: dates.value }) };
      const name = `ledger${chosen ? `-${chosen.number?.replace(/[^\p{L}\d]/gu, "") || chosen.id}` : ""}${FORMATS[format.value].ending}`;
      save(await combine(ledger.body, fields), name);
      fill(outcome, h("p.aside", `Saved ${name}, with ${count(accounts.reduce((sum, { rows }) => sum + rows, 0), "row")}.`));
    } catch (error) {
      fill(outcome, h("p.note.bad", error.message));
    }
  }

  const onchange = () => {
    store.set("ledger-format", [format.value, dates.value]);
    fill(outcome);
    draw(last);
  };
  store.get("ledger-format").then((kept) => kept && (([format.value, dates.value] = kept), draw(last)));
  const element = h("form.box", { "aria-label": "Ledger", onchange, onsubmit: (event) => (event.preventDefault(), download(false)) },
    h("h3", "Ledger"), h("label", "Account", account), h("label", "Format", format), datesField, button, outcome, caveats);
  return { element, draw };
}

const isUnsound = ({ statements, findings }) =>
  statements.some(({ status, rows, shared_rows }) => status === "mismatch" && rows > shared_rows.length) ||
  findings.some(({ code }) => code === "conflict");

/** A file that was not read is named for every account, since it may be that account's. */
function caveatsOf(ledger, account) {
  const holds = ({ name }) => !account || account.statements.some(({ file }) => file === name);
  const isDoubted = (doc) => !isProved(doc) || ledger?.files.some(({ name, status, proved }) => name === doc.name && status !== "failed" && !proved);
  const groups = [
    ["In it, but not proved", statements().filter((doc) => hasAccounts(doc) && holds(doc) && isDoubted(doc))],
    ["Not read, so not in it", statements().filter((doc) => !hasAccounts(doc))],
  ].filter(([, docs]) => docs.length);
  if (!groups.length && ledger) return [{ key: "proved", build: () => h("p.lamp", { "data-state": "verified" }, "Every file in it is proved") }];
  return groups.map(([title, docs]) => ({
    key: JSON.stringify([title, docs.map(({ id }) => id)]),
    build: () => h("details.note", { open: docs.length <= 5 },
      h("summary", `${title}: ${count(docs.length, "file")}`),
      h("ul", docs.map((doc) => h("li", h("a", { href: addressOf(doc) }, doc.name))))),
  }));
}
