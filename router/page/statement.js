// A statement: for each account its header fields, its balance over time and its rows.

import { balancePlot } from "./balance.js";
import { h } from "./dom.js";
import { Grid } from "./grid.js";
import { money, sentence } from "./notation.js";

const DETAILS = ["counterparty", "reference", "remark", "category", "value_date"];

export function statementView(statement, findings) {
  const top = (name) => findings.value(`/${name}`, statement[name]);
  const shared = [fact("Bank", top("bank")), fact("Period", top("period_start"), " to ", top("period_end"))];
  const accounts = statement.accounts.map((account, index) =>
    accountView(account, `/accounts/${index}`, findings, index ? [] : shared, statement));
  return accounts.length ? accounts : h("dl.facts", shared);
}

const fact = (label, ...content) => h("div", h("dt", label), h("dd", content));

function accountView(account, pointer, findings, shared, { period_start }) {
  const text = (name) => findings.value(`${pointer}/${name}`, account[name]);
  const balance = (name) => fact(sentence(name), findings.value(`${pointer}/${name}`, money(account[name])));
  const rows = account.transactions;
  return h("section.account",
    h("dl.facts", shared,
      fact(account.kind === "card" ? "Card" : "Account", text("number")),
      fact("Holder", text("holder")),
      fact("Currency", text("currency"))),
    h("div.course",
      h("dl.balances", balance("opening_balance"), balance("closing_balance")),
      balancePlot(account, period_start, pointer, findings)),
    rows.length
      ? new Grid("Transactions", rows, `${pointer}/transactions`, columnsFor(rows, findings), findings).element
      : h("p.aside", "No transactions."));
}

function columnsFor(rows, findings) {
  const value = (row, pointer, name, show = (text) => text) =>
    findings.value(`${pointer}/${name}`, show(row[name] ?? null), true);
  const amounts = (heading, direction) => ({
    heading,
    kind: `figure.${direction ?? "undirected"}`,
    cell: (row, pointer) => row.direction === direction && value(row, pointer, "amount", money),
  });
  const narration = (row, pointer) => [
    value(row, pointer, "description"),
    findings.isAdded(pointer) && h("small", h("span.badge", "Added")),
    DETAILS.filter((name) => row[name]).map((name) => h("small", `${sentence(name)} `, value(row, pointer, name))),
  ];
  return [
    { heading: "Date", kind: "date", cell: (row, pointer) => value(row, pointer, "date") },
    { heading: "Description", kind: "prose", cell: narration },
    amounts("Debit", "debit"),
    amounts("Credit", "credit"),
    rows.some((row) => row.direction === null) && amounts("Either", null),
    rows.some((row) => row.balance !== null) &&
      { heading: "Balance", kind: "figure.balance", cell: (row, pointer) => value(row, pointer, "balance", money) },
  ].filter(Boolean);
}
