// How a file is read: its columns' roles and what it leaves open. A change has the file read again with those hints.

import { reread, save } from "./documents.js";
import { fill, h } from "./dom.js";
import { choiceField, currencyField, moneyField, textField, yearField } from "./fields.js";
import { apply, forget, hintsOf, keep, keptFor, layoutOf, othersLike } from "./layouts.js";
import { count } from "./notation.js";
import { decimalsOf } from "./typed-money.js";

const ROLES = Object.entries({
  date: "Date",
  transaction_date: "Date of purchase",
  value_date: "Value date",
  description: "Description",
  reference: "Reference",
  counterparty: "Payee or payer",
  debit: "Money out",
  credit: "Money in",
  amount: "Amount, in or out",
  fee: "Fee",
  balance: "Balance",
  other: "Something else",
});
const AS_READ = [null, "As printed"];
const ORDERS = [AS_READ, ["dmy", "Day, month, year"], ["mdy", "Month, day, year"], ["ymd", "Year, month, day"]];
const KINDS = [AS_READ, ["bank", "Bank account"], ["card", "Card or loan"]];

/** Returns the form's `element`, `update()` for when the batch or the corrections change, and `focus(field)`. */
export function hintsForm(doc, corrections) {
  const { read, isStatement } = corrections;
  const [given, layout] = [hintsOf(doc), layoutOf({ ...doc, result: read })];
  const order = choiceField("Date order", doc.fields.date_order || null, ORDERS);
  const facts = isStatement ? factFields(given, read.data.accounts[0]) : {};
  const columns = isStatement && columnFields(read.hints?.columns ?? [], given.columns ?? []);
  const [toOthers, forLater] = [checkbox(), checkbox("Keep for later files of this layout")];
  const [warning, submit, keptNote] = [h("p.note"), h("button.primary", "Read again"), h("p.aside", { role: "status" })];
  const others = () => (layout ? othersLike(doc) : []);

  function readWith(hints, date_order) {
    save(doc, { hintsFrom: { own: true } });
    reread(doc, { hints: Object.keys(hints).length ? JSON.stringify(hints) : "", date_order });
  }

  function onsubmit(event) {
    event.preventDefault();
    const hints = { ...given };
    // With columns given, the model is not asked again, so what it found out goes along.
    const { labels, sections, lines } = read.hints ?? {};
    const isShared = toOthers.input.checked || forLater.input.checked;
    if (columns && (isShared || columns.isChanged())) Object.assign(hints, { labels, sections, lines, columns: columns.value() });
    for (const [name, field] of Object.entries(facts)) hints[name] = field.value();
    for (const name of Object.keys(hints)) if (hints[name] == null) delete hints[name];
    const setting = { layout, hints, date_order: order.value() ?? "" };
    if (forLater.input.checked) keep(setting);
    if (toOthers.input.checked) for (const other of others()) if (!other.edits) apply(other, setting, { name: doc.name });
    readWith(hints, setting.date_order);
  }

  function update() {
    const [corrected, free] = [true, false].map((wanted) => others().filter(({ edits }) => Boolean(edits) === wanted));
    toOthers.element.hidden = !free.length;
    toOthers.element.title = free.map(({ name }) => name).join("\n");
    fill(toOthers.text, `Also for the ${count(free.length, "other file")} of this layout`,
      corrected.length > 0 && `, but not for the ${corrected.length} that you corrected`);
    fill(warning, "Your corrections stay only if the amounts are read as before.").hidden = !corrections.steps.length;
  }

  const onforget = () => forget(layout).then(() => {
    fill(keptNote, "Later files of this layout are read as printed.");
    submit.focus();
  });
  keptFor(layout).then((setting) => setting && fill(keptNote, "Settings are kept for later files of this layout. ",
    h("button.link", { type: "button", onclick: onforget }, "Forget them")));
  const hasSettings = Boolean(doc.fields.hints || doc.fields.date_order);
  return {
    element: h("form.hints", { "aria-label": "How it is read", onsubmit },
      columns && columns.element,
      h("fieldset", isStatement && h("legend", "What the statement leaves open"),
        h("div.fields", order.element, Object.values(facts).map(({ element }) => element))),
      layout && h("div.sharing", toOthers.element, forLater.element,
        h("p.aside", "The year and the balances stay with this file, and the currency with its account."), keptNote),
      warning,
      h("div.steps", submit, hasSettings && h("button.quiet", { type: "button", onclick: () => readWith({}, "") }, "Read without these settings"))),
    update,
    focus: (name) => ({ ...facts, date_order: order })[name]?.input.focus(),
  };
}

function factFields(given, account) {
  const decimals = account ? decimalsOf(account) : 2;
  const fields = {
    year: yearField("Year of the last row", given.year),
    currency: currencyField("Currency", given.currency),
    kind: choiceField("Kind of account", given.kind ?? null, KINDS),
    opening_balance: moneyField("Opening balance", given.opening_balance, decimals),
    closing_balance: moneyField("Closing balance", given.closing_balance, decimals),
  };
  for (const name of ["currency", "opening_balance", "closing_balance"]) fields[name].input.placeholder = account?.[name] ?? "";
  return fields;
}

/** A role for each column that was read or given, and places to name those that the reader did not know. */
function columnFields(read, given) {
  const keyOf = ({ heading, position }) => heading?.toLowerCase() ?? position;
  const distinct = (columns) => [...new Map(columns.map((column) => [keyOf(column), column])).values()];
  const known = distinct([...read, ...given]);
  const roles = known.map(({ heading, position, role }) => choiceField(heading ?? `Column ${position}`, role, ROLES));
  const element = h("fieldset", h("legend", "Columns"), h("div.fields", roles.map((role) => role.element)));
  const spares = [];
  const added = () => spares.flatMap((spare) => spare.value() ?? []);
  // There is always one more place than is filled.
  const grow = () => {
    if (added().length < spares.length) return;
    spares.push(spareColumn(known.length + spares.length ? "Another column" : "Column"));
    element.append(spares.at(-1).element);
  };
  element.addEventListener("input", grow);
  grow();
  return {
    element,
    isChanged: () => added().length > 0 || roles.some((role) => role.isChanged()),
    value: () => distinct([...known.map((column, at) => ({ ...column, role: roles[at].value() })), ...added()]),
  };
}

/** Its `value()` is null until the column has a name and a role. */
function spareColumn(label) {
  const name = textField(label, null, { placeholder: "Heading, or 1, 2, 3…", maxlength: 300 });
  const role = choiceField("Its role", null, [[null, "Choose…"], ...ROLES]);
  const oninput = () => ([name.input.required, role.input.required] = [role.isChanged(), name.value() !== null]);
  const named = (text) => (/^([1-9]|[1-4]\d|50)$/.test(text) ? { position: Number(text) } : { heading: text });
  return {
    element: h("div.fields", { oninput }, name.element, role.element),
    value: () => name.value() && role.value() && { ...named(name.value()), role: role.value() },
  };
}

function checkbox(label) {
  const [input, text] = [h("input", { type: "checkbox" }), h("span", label)];
  return { element: h("label.check", input, text), input, text };
}
