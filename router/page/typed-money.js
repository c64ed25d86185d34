// Amounts as people type them and as lines print them. Money never passes through a float.

const GROUPED = { ".": /^\d{1,3}(\.\d{3})+$/, ",": /^\d{1,3}(,\d{2,3})*,\d{3}$/ };

/**
 * The decimal string of "1,234.5", "1.234,50" or "−12", with at least `decimals` places. Null if it is no amount.
 * A lone mark before three digits groups them, unless the account has three decimals or it is the point in "1.250".
 */
export function parseMoney(text, decimals = 0) {
  const [, minus, body] = text.replace(/[\s'’\p{Sc}]/gu, "").match(/^(?:([-−–])|\+)?([\d.,]*\d)$/) ?? [];
  if (!body) return null;
  const mark = body.match(/[.,](?=\d+$)/)?.[0];
  const marks = body.match(/[.,]/g) ?? [];
  const groups = mark && GROUPED[mark].test(body) && (marks.length > 1 || (mark === "," && decimals < 3 && body[0] !== "0"));
  const [whole, fraction = ""] = mark && !groups ? body.split(/[.,](?=\d+$)/) : [body];
  const separator = groups ? mark : mark === "." ? "," : ".";
  if (/\D/.test(whole) && !GROUPED[separator].test(whole)) return null;
  const digits = whole.replace(/\D/g, "").replace(/^0+/, "") || "0";
  const places = fraction.padEnd(decimals, "0");
  const size = places ? `${digits}.${places}` : digits;
  return minus && /[1-9]/.test(size) ? `-${size}` : size;
}

/** How many decimals an account's figures have. */
export function decimalsOf({ transactions, opening_balance, closing_balance }) {
  const figure = transactions[0]?.amount ?? opening_balance ?? closing_balance ?? "0.00";
  return figure.split(".")[1]?.length ?? 0;
}

export const unsigned = (decimal) => decimal.replace(/^-/, "");
