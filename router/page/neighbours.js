// The balances that a statement does not print, as the statements before and after it give them.

import { correctionsOf } from "./corrections.js";
import { valueAt } from "./pointers.js";

/** Values by pointer, for the account that a `not_anchored` problem names. Null unless both ends are then known. */
export function balancesFromNeighbours(doc, path, ledger) {
  const isOwn = (statement) => statement.file === doc.name && statement.path === path;
  const account = ledger?.accounts.find(({ statements }) => statements.some(isOwn));
  // At a gap, a break or an overlap, a neighbour's balance is not this statement's.
  if (!account || account.findings.some(({ code, files }) => !code.startsWith("account_") && files.includes(doc.name))) return null;
  const at = account.statements.findIndex(isOwn);
  const lent = (other, end) => (other && other.file !== doc.name && other.status !== "mismatch" ? other[end] : null);
  const offered = {
    [`${path}/opening_balance`]: lent(account.statements[at - 1], "closing_balance"),
    [`${path}/closing_balance`]: lent(account.statements[at + 1], "opening_balance"),
  };
  const needed = Object.entries(offered).filter(([pointer]) => valueAt(doc.result.data, pointer) === null);
  return needed.length && needed.every(([, balance]) => balance !== null) ? Object.fromEntries(needed) : null;
}

/** They are a correction like any other: checked, marked, and open to undo. */
export function takeBalances(doc, values) {
  correctionsOf(doc).add({ kind: "set", values, says: "Took the balances from the statements before and after" });
}
