// A first guess at the row that a left-out line stands for, and at its place. A person checks it before it counts.

import { decimalsOf, parseMoney, unsigned } from "./typed-money.js";

const NUMERIC_DATE = /\b(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})\b|\b(\d{1,2})[-/](\d{1,2})\b/;
const WORDED_DATE = /^\d{1,2}[ -]\p{L}{3,}\.?(?:[ -]\d{4}\b|-\d{2}\b)?|^\p{L}{3,}\.? \d{1,2}\b(?![.,]\d)(?:,? \d{4}\b)?/u;
const FIGURE = /(?<![\p{L}\d])[-−(]?\p{Sc}?\d(?:[\d.,'’]|[\u00a0\u202f](?=\d{3}))*(?<=\d)[-)]?/gu;

/** `{account, beside, above}`: the account's index, and the pointer of the row that is printed next to `source`. */
export function placeOf(source, data, sourceOf) {
  let before = null;
  for (const [account, { transactions }] of data.accounts.entries()) {
    const rows = transactions.map((_, at) => `/accounts/${account}/transactions/${at}`);
    const printed = rows.map((beside) => ({ account, beside, distance: distance(sourceOf(`${beside}/amount`), source) }));
    for (const row of printed.filter((each) => each.distance !== null)) {
      if (!before || Math.abs(row.distance) < Math.abs(before.distance)) before = row;
    }
  }
  return before ? { ...before, above: before.distance > 0 } : { account: 0, beside: null, above: false };
}

/** How far `one` is printed after `other`, in a measure that only orders. Null if they are not in one text or sheet. */
function distance(one, other) {
  if (!one || one.attachment !== other.attachment || one.sheet !== other.sheet) return null;
  const offset = ({ page, box, row, start }) => (box ? page * 1e5 + box[1] : (row ?? start));
  return offset(one) - offset(other);
}

/** `differences` are what the sums lack. An amount that equals one is taken, in the direction that mends it. */
export function guessRow(text, account, { near, dateOrder, differences }) {
  const { date, rest: undated } = takeDate(text, near, dateOrder);
  const decimals = decimalsOf(account);
  // A lost decimal mark is a common reason for a line to be left out.
  const rest = decimals ? undated.replace(new RegExp(`(?<= \\d+) (?=\\d{${decimals}}$)`), ".") : undated;
  const figures = [...rest.matchAll(FIGURE)]
    .map(([printed]) => ({ printed, size: parseMoney(printed.replace(/[-−()]/g, ""), decimals) }))
    .filter(({ printed, size }) => size && (!decimals || /[.,]\d/.test(printed) || differences.map(unsigned).includes(size)));
  const hasBalances = account.transactions.some(({ balance }) => balance !== null);
  const lacking = ({ size }) => differences.find((difference) => unsigned(difference) === size);
  const amount = figures.find(lacking) ?? figures.at(hasBalances && figures.length > 1 ? -2 : -1);
  const balance = hasBalances && amount && amount !== figures.at(-1) ? figures.at(-1) : null;
  const difference = amount && lacking(amount);
  const lowers = account.kind === "card" ? ["credit", "debit"] : ["debit", "credit"];
  const words = [amount, balance].reduce((left, figure) => (figure ? left.replace(figure.printed, " ") : left), rest);
  return {
    date,
    description: words.replace(/\s+/g, " ").replace(/^[ ,;|"]+|[ ,;|"]+$/g, "") || null,
    amount: amount?.size ?? null,
    direction: difference ? lowers[difference.startsWith("-") ? 0 : 1] : null,
    balance: balance && (/[-−(]/.test(balance.printed) ? "-" : "") + balance.size,
  };
}

/** The line's date, if it has one that can be read, and the text without it. `near` is the date of the next row. */
function takeDate(text, near, order = "dmy") {
  const match = text.match(WORDED_DATE) ?? text.match(NUMERIC_DATE);
  if (!match) return { date: null, rest: text };
  const parts = match.slice(1).filter(Boolean);
  const nearYear = Number(near?.slice(0, 4)) || new Date().getFullYear();
  const dates = [nearYear, nearYear - 1, nearYear + 1].map((year) =>
    parts.length ? fromNumbers(parts, parts[0].length === 4 ? "ymd" : order, year) : fromWords(match[0], year));
  const gap = (date) => Math.abs(Date.parse(date) - Date.parse(near)) || 0;
  const [date = null] = dates.filter(Boolean).sort((one, other) => gap(one) - gap(other));
  return { date, rest: date || parts.length ? text.replace(match[0], " ") : text };
}

function fromNumbers(parts, order, fallbackYear) {
  const letters = parts.length === 3 ? order : order.replace("y", "");
  const { y = fallbackYear, m, d } = Object.fromEntries([...letters].map((letter, at) => [letter, Number(parts[at])]));
  return isoDate(y < 100 ? 2000 + y : y, m, d);
}

/** Months are known by the names that the browser has for its user's languages and the page's. */
function fromWords(text, fallbackYear) {
  const word = text.match(/\p{L}+/u)[0].toLowerCase();
  const [day, year] = text.match(/\d+/g).map(Number);
  for (const language of [document.documentElement.lang, ...navigator.languages]) {
    const name = (month) => new Date(2000, month, 15).toLocaleString(language, { month: "long" }).toLowerCase();
    const month = [...Array(12).keys()].find((each) => name(each).startsWith(word));
    if (month !== undefined) return fromNumbers([day, month + 1, year ?? fallbackYear], "dmy");
  }
  return null;
}

function isoDate(year, month, day) {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : null;
}
