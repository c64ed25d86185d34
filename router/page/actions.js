// What a person can do to a result. Each action asks for what it needs, and makes one step of it.

import { figuresInUse } from "./corrected.js";
import { changedValues, choiceField, textField } from "./fields.js";
import { headerField, nameOf, rowFields, schemaField } from "./forms.js";
import { guessRow, placeOf } from "./line-guess.js";
import { dotted, money, sentence, spaced } from "./notation.js";
import { names, parent, rowName, rowOf, textOf, valueAt } from "./pointers.js";
import { wording } from "./wording.js";

const NO_DETAILS = { value_date: null, reference: null, counterparty: null, remark: null, category: null };

export class Actions {
  #corrections;
  #schema;
  #view;

  /** `view` has the `editor` and the `viewer`, and can `find` an element by its key and `reveal` a pointer. */
  constructor(corrections, schema, view) {
    [this.#corrections, this.#schema, this.#view] = [corrections, schema, view];
  }

  get #draft() {
    return this.#corrections.draft;
  }

  /** The pointer of the row that `pointer` is in, if it is a statement's. */
  rowOf(pointer) {
    return (this.#corrections.isStatement && rowOf(pointer)) || null;
  }

  canEdit(pointer) {
    return pointer !== null && Boolean(this.#corrections.isStatement || this.#singleField(pointer));
  }

  /** `key` is that of the element to open the form under. */
  edit(pointer, key = pointer) {
    if (this.rowOf(pointer)) return this.#editRow(pointer);
    const field = this.#singleField(pointer);
    if (!field) return;
    const name = this.#corrections.isStatement ? sentence(names(pointer).at(-1)) : nameOf(pointer);
    const onsave = () => {
      if (!field.isChanged()) return;
      const says = `${name}: ${became(valueAt(this.#draft.data, pointer), field.value())}`;
      this.#take({ kind: "set", values: { [pointer]: field.value() }, says }, key === pointer ? pointer : null);
    };
    this.#view.editor.open({ title: "Correct a value", anchor: () => this.#view.find(key), fields: { value: field }, onsave });
  }

  #singleField(pointer) {
    const { data } = this.#draft;
    return this.#corrections.isStatement ? headerField(data, pointer) : schemaField(this.#schema, data, pointer);
  }

  #editRow(pointer) {
    const at = rowOf(pointer);
    const row = valueAt(this.#draft.data, at);
    const fields = rowFields(row, this.#accountOf(at), false);
    const onsave = () => {
      const changes = Object.entries(changedValues(fields)).filter(([name, value]) => value !== row[name]);
      if (!changes.length) return;
      const values = Object.fromEntries(changes.map(([name, value]) => [this.#draft.idOf(`${at}/${name}`), value]));
      const says = changes.map(([name, value]) => `${spaced(name)} ${became(row[name], value)}`).join(", ");
      this.#take({ kind: "set", values, says: `${describe(row)}: ${says}` }, pointer);
    };
    const onfocus = (name) => this.#view.viewer.point(this.#corrections.sourceOf(`${at}/${name === "direction" ? "amount" : name}`));
    const anchor = () => this.#view.find(pointer);
    this.#view.editor.open({ title: rowName(at), anchor, fields, first: names(pointer)[4], onfocus, onsave });
  }

  flip(pointer) {
    const at = rowOf(pointer);
    const row = valueAt(this.#draft.data, at);
    const direction = row.direction === "debit" ? "credit" : "debit";
    const says = `${describe(row)}: flipped to ${direction}`;
    this.#take({ kind: "set", values: { [this.#draft.idOf(`${at}/direction`)]: direction }, says }, pointer);
  }

  remove(pointer) {
    const at = rowOf(pointer);
    const rows = valueAt(this.#draft.data, parent(at));
    const next = Math.min(Number(names(at)[3]), rows.length - 2);
    const says = `Removed ${describe(valueAt(this.#draft.data, at))}`;
    const after = next < 0 ? `${parent(parent(at))}/closing_balance` : `${parent(at)}/${next}${pointer.slice(at.length)}`;
    this.#take({ kind: "remove", id: this.#draft.idOf(at), says }, after);
  }

  /** Beside the row of `pointer`, or else at the end of its account. */
  addRow(pointer) {
    const account = pointer?.startsWith("/accounts/") ? Number(names(pointer)[1]) : 0;
    const count = this.#draft.data.accounts[account].transactions.length;
    const beside = rowOf(pointer) ?? (count ? `/accounts/${account}/transactions/${count - 1}` : null);
    // A row that is missing shows at the balance after it.
    const above = this.#corrections.differences.some(({ path }) => path === beside) && !runsNewestFirst(this.#draft.data.accounts[account]);
    const row = { date: beside && valueAt(this.#draft.data, beside).date };
    const key = rowOf(pointer) ? pointer : `/accounts/${account}/closing_balance`;
    this.#askForRow("New row", row, { account, beside, above }, key);
  }

  /** Makes a row of the line at this index of `left_out`. */
  takeLine(line, key) {
    const { read, differences } = this.#corrections;
    const { source } = read.left_out[line];
    const place = placeOf(source, this.#draft.data, (pointer) => this.#corrections.sourceOf(pointer));
    const row = guessRow(source.text, this.#draft.data.accounts[place.account], {
      near: (place.beside && valueAt(this.#draft.data, place.beside).date) ?? read.data.period_end,
      dateOrder: read.hints?.date_order,
      differences: differences.map(({ difference }) => difference),
    });
    this.#view.viewer.point(source);
    this.#askForRow("Take this line as a row", row, place, key, line);
  }

  #askForRow(title, guess, { account, beside, above }, key, line) {
    const list = `/accounts/${account}/transactions`;
    const fields = rowFields(guess, this.#accountOf(list), true);
    const sides = [[true, "Above"], [false, "Below"]].map(([side, word]) => [side, `${word} ${beside && rowName(beside).toLowerCase()}`]);
    const place = beside && choiceField("Place", above, sides);
    const onsave = () => {
      const row = { ...NO_DETAILS, ...Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value()])) };
      const ids = this.#corrections.steps.filter(({ kind }) => kind === "add").map(({ id }) => Number(id.split("-").at(-1)));
      const id = `${list}/new-${Math.max(0, ...ids) + 1}`;
      const says = `${line === undefined ? "Added" : "Took"} ${describe(row)} as a ${row.direction}`;
      this.#corrections.add({ kind: "add", id, row, beside: beside && this.#draft.idOf(beside), above: place?.value(), line, says });
      this.#view.reveal(`${this.#draft.pointerOf(id)}/amount`);
    };
    const first = Object.keys(fields).find((name) => name !== "balance" && !guess[name]) ?? "amount";
    this.#view.editor.open({ title, anchor: () => this.#view.find(key), fields: { ...fields, ...(place && { place }) }, first, onsave });
  }

  /** A printed total that was misread, by its position in the current `figures`. */
  correctFigure(position, key) {
    const { read, steps, verification } = this.#corrections;
    const [{ source }, index] = [verification.figures[position], figuresInUse(read, steps)[position]];
    const field = textField("As the page prints it", source.text, { required: true });
    const onsave = () => field.isChanged() && field.value() &&
      this.#take({ kind: "figure", index, text: field.value(), says: `Printed total: ${became(source.text, field.value())}` });
    this.#view.viewer.point(read.verification.figures[index].source);
    this.#view.editor.open({ title: "Correct a misread total", anchor: () => this.#view.find(key), fields: { value: field }, onsave });
  }

  dismiss(problem) {
    this.#take({ kind: "dismiss", code: problem.code, says: `Checked on the page: ${wording(problem).reason}` });
  }

  confirm(pointer) {
    this.#take({ kind: "confirm", id: pointer, says: `${nameOf(pointer)}: checked on the page` });
  }

  /** The latest step, unless another is given. */
  undo(step = this.#corrections.steps.at(-1)) {
    if (step) this.#corrections.undo(step);
  }

  #take(step, reveal = null) {
    this.#corrections.add(step);
    if (reveal !== null) this.#view.reveal(reveal);
  }

  #accountOf(pointer) {
    return this.#draft.data.accounts[names(pointer)[1]];
  }
}

const describe = ({ date, description, amount }) => dotted(date, description?.slice(0, 40), money(amount));
const became = (before, after) => `${textOf(before) ?? "none"} → ${after?.digits ?? textOf(after) ?? "none"}`;
const runsNewestFirst = ({ transactions }) => transactions[0]?.date > transactions.at(-1)?.date;
