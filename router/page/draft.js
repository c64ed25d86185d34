// A result's data after a list of corrections, and where each of its values came from.
//
// Adding or removing a row moves the pointers below it, so steps name a value by its id: the pointer that it had when
// it was read. An added row has an id such as /accounts/0/transactions/new-1. These steps change the data:
//   {kind: "set", values: {id: value}}    A number is given as {digits}, so that none is lost.
//   {kind: "add", id, row, beside, above, line}    `line` is its index in `left_out`, if it was taken from there.
//   {kind: "remove", id}

import { parent, rowOf, textOf, valueAt, withValue } from "./pointers.js";

export class Draft {
  #read;
  #set = new Set(); // the ids of the values that were set
  #added = new Map(); // by id: the step, with the row as it is now
  #ids = new Map(); // by pointer, for the rows of lists that have changed
  #pointers = new Map(); // the other way round; null for a row that is removed

  constructor(read, steps) {
    this.data = this.#read = read;
    const orders = new Map(); // by list: the ids of its rows, with the removed ones
    const orderAround = (id) => {
      const list = parent(id);
      if (!orders.has(list)) orders.set(list, valueAt(read, list).map((_, at) => `${list}/${at}`));
      return orders.get(list);
    };
    for (const step of steps) {
      if (step.kind === "set") for (const [id, value] of Object.entries(step.values)) this.#assign(id, value);
      if (step.kind === "add") {
        const order = orderAround(step.id);
        order.splice(order.indexOf(step.beside) + (step.beside && step.above ? 0 : 1), 0, step.id);
        this.#added.set(step.id, step);
      }
      if (step.kind === "remove") {
        orderAround(step.id);
        this.#pointers.set(step.id, null);
      }
    }
    for (const [list, order] of orders) this.#arrange(list, order.filter((id) => !this.#pointers.has(id)));
  }

  #assign(id, given) {
    const value = given?.digits ? (JSON.rawJSON?.(given.digits) ?? Number(given.digits)) : given;
    const added = this.#added.get(rowOf(id));
    if (added) this.#added.set(added.id, { ...added, row: withValue(added.row, id.slice(added.id.length), value) });
    else this.data = withValue(this.data, id, value);
    this.#set.add(id);
  }

  #arrange(list, ids) {
    ids.forEach((id, at) => {
      this.#ids.set(`${list}/${at}`, id);
      this.#pointers.set(id, `${list}/${at}`);
    });
    this.data = withValue(this.data, list, ids.map((id) => this.#added.get(id)?.row ?? valueAt(this.data, id)));
  }

  idOf(pointer) {
    return translate(pointer, this.#ids);
  }

  /** Null if its row is removed. */
  pointerOf(id) {
    return translate(id, this.#pointers);
  }

  /** The step that added the row which `pointer` is in, if one did. */
  addition(pointer) {
    return this.#added.get(rowOf(this.idOf(pointer)));
  }

  /** `{was}` with the value that was read, if the one at `pointer` is another. */
  change(pointer) {
    const id = this.idOf(pointer);
    if (!this.#set.has(id) || this.addition(pointer)) return null;
    const was = textOf(valueAt(this.#read, id));
    return was === textOf(valueAt(this.data, pointer)) ? null : { was };
  }

  /** Whether the line at this index of `left_out` is a row now. */
  hasTaken(index) {
    return [...this.#added.values()].some(({ id, line }) => line === index && this.pointerOf(id));
  }
}

function translate(pointer, rows) {
  const row = rowOf(pointer);
  return rows.has(row) ? rows.get(row) && rows.get(row) + pointer.slice(row.length) : pointer;
}

/** The steps without one of them. What was done to a row goes with the step that added it. */
export function without(steps, undone) {
  const rest = steps.filter((step) => step !== undone);
  if (undone.kind !== "add") return rest;
  return rest
    .filter((step) => rowOf(step.id ?? Object.keys(step.values ?? {})[0]) !== undone.id)
    .map((step) => (step.beside === undone.id ? { ...step, beside: undone.beside, above: undone.above } : step));
}
