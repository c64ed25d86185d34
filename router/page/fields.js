// The labelled inputs of a correction's form. Each has an `element`, its `input`, and `value()` for what was entered.

import { h } from "./dom.js";
import { parseMoney } from "./typed-money.js";

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;

/** `parse` gives a text's value, or undefined if it has none. Then `fault` says what is wanted. */
function field(label, initial, attributes, parse = (text) => text, fault = "") {
  const input = h(initial?.includes("\n") ? "textarea" : "input", { autocomplete: "off", ...attributes });
  input.value = initial ?? "";
  const shown = input.value;
  const entered = () => (input.value.trim() ? parse(input.value.trim()) : null);
  const check = () => input.setCustomValidity(entered() === undefined || (attributes.required && entered() === null) ? fault : "");
  input.addEventListener("input", check);
  return { element: h("label", label, input), input, value: entered, isChanged: () => input.value !== shown };
}

export const textField = (label, initial, attributes = {}) => field(label, initial, attributes);

export const dateField = (label, initial, attributes = {}) =>
  field(label, initial, { type: "date", min: "1900-01-01", max: "2099-12-31", ...attributes });

export const currencyField = (label, initial) =>
  field(label, initial, { autocapitalize: "characters" }, (text) => (/^[a-z]{3}$/i.test(text) ? text.toUpperCase() : undefined),
    "Type a currency's three letters, such as USD.");

export const yearField = (label, initial) =>
  field(label, initial?.toString(), { inputmode: "numeric" }, (text) => (/^(19|20)\d\d$/.test(text) ? Number(text) : undefined),
    "Type a year, such as 2024.");

export function moneyField(label, initial, decimals, { required = false, signed = true } = {}) {
  const parse = (text) => {
    const money = parseMoney(text, decimals);
    return money === null || (!signed && money.startsWith("-")) ? undefined : money;
  };
  // A phone's keypad for decimals has no minus.
  const attributes = { required, maxlength: 24, class: "money", inputmode: signed ? null : "decimal" };
  return field(label, initial, attributes, parse, `Type an amount such as 1234.50${signed ? "" : ", without a minus"}.`);
}

export function numberField(label, initial, whole) {
  const parse = (text) => (NUMBER.test(text) && (!whole || /^-?\d+$/.test(text)) ? { digits: text } : undefined);
  return field(label, initial, {}, parse, whole ? "Type a whole number, such as 1234." : "Type a number, such as 1234.5.");
}

/** `choices` are pairs of a value and its name. */
export function choiceField(label, initial, choices, attributes = {}) {
  const input = h("select", attributes, choices.map(([value, name], at) =>
    h("option", { value: value === null ? "" : at, selected: value === initial }, name)));
  const value = () => choices[input.selectedIndex][0];
  return { element: h("label", label, input), input, value, isChanged: () => value() !== initial };
}

/** The values of those `fields` that were changed, by name. */
export const changedValues = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, each]) => each.isChanged()).map(([name, each]) => [name, each.value()]));
