// The batch's statements as one ledger, which the service puts together.

import { combine } from "./api.js";
import { all, events, isPending } from "./documents.js";

const PROVED = ["verified", "reconciled"];
let latest = null; // the promise of a ledger, until the batch changes

events.addEventListener("change", () => (latest = null));

export const statements = () => all().filter(({ fields }) => !fields.schema);
export const isProved = ({ state }) => PROVED.includes(state);
export const isRead = (doc) => Boolean(doc.result) && !doc.error && !isPending(doc);
export const hasAccounts = (doc) => isRead(doc) && doc.result.data.accounts.length > 0;

/** `accounts` and `files` as `/v1/combine` gives them, and the `body` that they are of. Null without a statement. */
export function currentLedger() {
  const asked = (latest ??= ask());
  asked.catch(() => latest === asked && (latest = null));
  return asked;
}

async function ask() {
  if (!statements().some(hasAccounts)) return null;
  const body = new Blob([JSON.stringify({ results: statements().map(entry) })], { type: "application/json" });
  const { accounts, files } = JSON.parse(await (await combine(body, {})).text());
  return { accounts, files, body };
}

function entry(doc) {
  if (hasAccounts(doc)) return { name: doc.name, result: essentials(doc.result) };
  return { name: doc.name, error: { message: doc.error?.message ?? (isPending(doc) ? "It was still being read." : "No account was found in it.") } };
}

/** What the service's checks read of a result. Only a balance is known by its place; of the rest, the text is enough. */
function essentials({ data, verification, sources, left_out, hints }) {
  const quotes = Object.entries(sources).map(([path, source]) => [path, path.endsWith("balance") ? source : { text: source.text }]);
  return { data, verification: verification.as_read ?? verification, sources: Object.fromEntries(quotes), left_out, hints };
}

export const accountName = ({ id, kind, bank, number, currency }) =>
  [bank, number ?? `${kind === "card" ? "Card" : "Account"} ${id}, no number`, currency].filter(Boolean).join(" · ");
