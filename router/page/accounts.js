// Each account's statements in order of date, with the gaps, overlaps and breaks between them.

import { addressOf } from "./desk.js";
import { all } from "./documents.js";
import { h } from "./dom.js";
import { drawKeyed } from "./keyed.js";
import { accountName, isProved } from "./ledger.js";
import { findingWording, period } from "./ledger-wording.js";
import { count, dotted, money, sentence } from "./notation.js";

const COLUMNS = [["Period", ""], ["File", ""], ["Rows", "figure"], ["Opening", "figure"], ["Closing", "figure"], ["Status", ""]];

export function accountsView() {
  const element = h("div.accounts");
  function draw(ledger) {
    const documents = new Map(all().map((doc) => [doc.name, doc]));
    drawKeyed(element, (ledger?.accounts ?? []).map((account) => ({
      key: JSON.stringify([account, account.statements.map(({ file }) => [documents.get(file)?.id, documents.get(file)?.state])]),
      build: () => accountView(account, documents),
    })));
  }
  return { element, draw };
}

function accountView(account, documents) {
  const { statements, holder, rows } = account;
  const placed = Map.groupBy(account.findings, (finding) => placeOf(finding, statements));
  return h("section",
    h("h3", accountName(account)),
    h("p.aside", dotted(holder, count(statements.length, "statement"), count(rows, "row"))),
    h("table", { "aria-label": `Statements of ${accountName(account)}` },
      h("thead", h("tr", COLUMNS.map(([heading, kind]) => h(`th.${kind}`, { scope: "col" }, heading)))),
      h("tbody", statements.map((statement, at) => [placed.get(at)?.map(findingRow), statementRow(statement, documents.get(statement.file))]))));
}

/** The position of the statement that a finding stands above: the later of its files. One file may hold many months. */
function placeOf({ code, files, end }, statements) {
  const own = [...statements.keys()].filter((at) => statements[at].file === files.at(-1));
  const follows = (at) => {
    if (code === "break") return at > 0 && statements[at].opening_balance !== statements[at - 1].closing_balance;
    return code === "gap" ? statements[at].start > end : statements[at].shared_rows.length + statements[at].conflicting_rows.length > 0;
  };
  return own.find(follows) ?? own[0] ?? 0;
}

function findingRow(finding) {
  const { title, reason } = findingWording(finding);
  return h("tr.finding", { "data-state": finding.code }, h("td", { colspan: COLUMNS.length }, h("strong", title), " ", reason));
}

function statementRow({ file, status, start, end, rows, opening_balance, closing_balance }, doc) {
  // The ledger's own checks have seen no page, and so never say "verified".
  const state = doc && isProved(doc) && status === "reconciled" ? doc.state : status;
  return h("tr",
    h("td.period", period(start, end)),
    h("td.file", doc ? h("a", { href: addressOf(doc) }, file) : file),
    h("td.figure", { "data-label": "Rows" }, rows.toLocaleString("en")),
    h("td.figure", { "data-label": "Opening" }, money(opening_balance) ?? "—"),
    h("td.figure", { "data-label": "Closing" }, money(closing_balance) ?? "—"),
    h("td.status", h("span.lamp", { "data-state": state }, sentence(state))));
}
