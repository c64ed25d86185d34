// The buttons that save a result, which is converted without reading the document again.

import { exportResult } from "./api.js";
import { fill, h } from "./dom.js";

// A browser does not say when it has finished with a download's URL.
const KEEP_URL_MS = 60_000;
// `booked` formats go straight into someone's books, so a mismatch takes a second word.
export const FORMATS = {
  json: { label: "JSON", ending: ".json" },
  csv: { label: "CSV", ending: ".csv" },
  xlsx: { label: "XLSX", ending: ".xlsx" },
  ofx: { label: "OFX", ending: ".ofx", booked: true },
  "bank-csv": { label: "Bank CSV", ending: "-bank.csv", booked: true, title: "For Xero and QuickBooks" },
  journal: { label: "Journal", ending: ".journal", booked: true, title: "For hledger and Ledger" },
};
export const DATE_FORMATS = ["dd/mm/yyyy", "mm/dd/yyyy", "yyyy/mm/dd", "yyyy-mm-dd"];

/** `statement` is the result's data, or false for a schema's result. */
export function downloads(doc, statement) {
  const trouble = h("div.trouble", { role: "alert" });

  async function download(format, options) {
    fill(trouble);
    try {
      const answer = new Blob([JSON.stringify(doc.result)], { type: "application/json" });
      const content = format === "json" ? answer : await exportResult(answer, { format, ...options });
      save(content, doc.name.split("/").pop().replace(/(.)\.[^.]*$/, "$1") + FORMATS[format].ending);
    } catch (error) {
      fill(trouble, h("p.note.bad", error.message));
    }
  }

  function start(format, options = {}) {
    if (!FORMATS[format].booked || doc.state !== "mismatch") return download(format, options);
    const onclick = () => download(format, { ...options, force: true });
    const anyway = h("button.link", { onclick }, "Download it anyway");
    fill(trouble, h("p.note", "These figures do not add up, and would be booked as if they did. ", anyway));
  }

  function askForBankCsv() {
    const dates = h("select", DATE_FORMATS.map((form) => h("option", form)));
    const accounts = h("select", statement.accounts.map(({ number, currency }, at) =>
      h("option", { value: at + 1 }, `${at + 1}: ${number ?? "no number"} ${currency ?? ""}`)));
    const onclick = () => start("bank-csv", { date_format: dates.value, account: accounts.value });
    fill(trouble, h("p.note.choices",
      h("label", "Dates ", dates),
      statement.accounts.length > 1 && h("label", "Account ", accounts),
      h("button", { onclick }, "Download")));
  }

  const button = (format) => {
    const { label, title } = FORMATS[format];
    return h("button", { title, onclick: format === "bank-csv" ? askForBankCsv : () => start(format) }, label);
  };
  const formats = statement ? Object.keys(FORMATS) : ["json"];
  return [h("div.downloads", { role: "group", "aria-label": "Download" }, formats.map(button)), trouble];
}

export function save(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
