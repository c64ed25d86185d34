// What a ledger found between an account's statements, in a bookkeeper's words.

import { count, money } from "./notation.js";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });
const DAY_MS = 86_400_000;

/** "March 2025" for a whole month, and otherwise its first and last day. */
export function period(start, end) {
  if (!start || !end) return "No dates";
  const [first, last] = [new Date(start), new Date(end)];
  const isMonth = first.getUTCDate() === 1 && new Date(+last + DAY_MS).getUTCDate() === 1 && start.slice(0, 7) === end.slice(0, 7);
  return isMonth ? MONTH.format(first) : DAY.formatRange(first, last);
}

/** `{title, reason, next}`. One without `next` needs nothing done. */
export function findingWording({ code, message, files, start, end, difference, rows }) {
  const [earlier, later] = files;
  switch (code) {
    case "gap":
      return { title: "Gap", reason: `Nothing covers ${period(start, end)}.`, next: "Add the missing statement." };
    case "break":
      return {
        title: "Break",
        reason: `The balance ${difference.startsWith("-") ? "drops" : "rises"} by ${money(difference.replace("-", ""))} ${earlier === later ? `within ${later}` : `between ${earlier} and ${later}`}.`,
        next: "Add the statement that is missing, or correct the balance.",
      };
    case "conflict":
      return {
        title: "Conflict",
        reason: `${earlier} and ${later} cover the same days, but differ in ${count(rows, "row")} (${period(start, end)}). The ledger has the rows of both.`,
        next: "Correct the wrong rows, or remove the wrong file.",
      };
    case "account_assumed":
      return { title: "No account number", reason: message, next: "Check that, and type in its number." };
    case "account_unknown":
      return { title: "No account number", reason: message, next: "Open it, and type in its number." };
    default:
      return { title: code === "duplicate" ? "Duplicate" : "Overlap", reason: message };
  }
}
