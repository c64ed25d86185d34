// Which fields correct a statement's row, one of its other values, or a value for a schema.

import { choiceField, currencyField, dateField, moneyField, numberField, textField } from "./fields.js";
import { dotted, sentence } from "./notation.js";
import { names, textOf, valueAt } from "./pointers.js";
import { allowedAt } from "./schema-types.js";
import { decimalsOf } from "./typed-money.js";

export const DIRECTIONS = { debit: "Debit (money out)", credit: "Credit (money in)" };

/** A value's name: "Closing balance", or "Items · 2 · Price". */
export const nameOf = (pointer) =>
  dotted(...names(pointer).map((name) => (/^\d+$/.test(name) ? String(Number(name) + 1) : sentence(name)))) || "Value";

/** Further details get a field where the row has them. A category gets one where any row has one. */
export function rowFields(row, account, isNew) {
  const decimals = decimalsOf(account);
  const directions = [...(row.direction ? [] : [[null, "Choose…"]]), ...Object.entries(DIRECTIONS)];
  const details = ["counterparty", "reference", "remark"].filter((name) => row[name]);
  const hasCategories = account.transactions.some(({ category }) => category);
  return {
    description: textField("Description", row.description),
    date: dateField("Date", row.date, { required: isNew }),
    amount: moneyField("Amount", row.amount, decimals, { required: true, signed: false }),
    direction: choiceField("Direction", row.direction ?? null, directions, { required: isNew }),
    balance: moneyField("Balance", row.balance, decimals),
    ...Object.fromEntries(details.map((name) => [name, textField(sentence(name), row[name])])),
    ...(row.value_date && { value_date: dateField("Value date", row.value_date) }),
    ...(hasCategories && { category: textField("Category", row.category) }),
  };
}

export function headerField(statement, pointer) {
  const [name, value] = [names(pointer).at(-1), valueAt(statement, pointer)];
  const label = sentence(name);
  if (name.endsWith("_balance")) return moneyField(label, value, decimalsOf(statement.accounts[names(pointer)[1]]));
  if (name.startsWith("period_")) return dateField(label, value);
  return name === "currency" ? currencyField(label, value) : textField(label, value);
}

/** Null where a whole list or object belongs. */
export function schemaField(schema, data, pointer) {
  const [label, value] = [nameOf(pointer), valueAt(data, pointer) ?? null];
  const { types, choices } = allowedAt(schema, pointer);
  const fallback = types.find((type) => type !== "object" && type !== "array") ?? (types.length ? null : "string");
  const type = value === null ? fallback : value.rawJSON ? "number" : typeof value;
  const pick = (values) => choiceField(label, value, [[null, "None"], ...values.map((each) => [each, String(each)])]);
  if (type === null || type === "object") return null;
  if (choices.length && choices.every((each) => typeof each !== "object")) return pick(choices);
  if (type === "boolean") return pick([true, false]);
  if (type === "string") return textField(label, value);
  return numberField(label, textOf(value), types.includes("integer") && !types.includes("number"));
}
