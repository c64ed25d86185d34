// Carries the way that one statement is read to others of its layout: those in the batch, and those that come later.

import { all, events, isPending, reread, save } from "./documents.js";
import * as store from "./store.js";

const STORED_AS = "layouts";
// The other hints belong to one month.
const OF_A_LAYOUT = ["columns", "labels", "sections", "lines", "kind"];

export const hintsOf = ({ fields }) => JSON.parse(fields.hints || "{}");

/** What a statement's layout is known by. Null if it has too little to be known by. */
export function layoutOf({ fields, result }) {
  if (fields.schema || !result) return null;
  const headings = (result.hints?.columns ?? []).flatMap(({ heading }) => heading?.toLowerCase() ?? []);
  const layout = { bank: result.data.bank?.toLowerCase() ?? null, number: result.data.accounts[0]?.number ?? null, headings };
  return headings.length > 1 || layout.bank ? layout : null;
}

/** One bank's, with the same headings. A column that is empty in one month may lack its heading there. */
function isSame(one, other) {
  if (!one || !other || one.bank !== other.bank) return false;
  const [fewer, more] = [one.headings, other.headings].sort((a, b) => a.length - b.length);
  const allowed = one.bank && fewer.length > 1 ? 2 : 0;
  return more.length - fewer.length <= allowed && fewer.every((heading) => more.includes(heading));
}

export function othersLike(doc) {
  const layout = layoutOf(doc);
  return all().filter((other) => other !== doc && !isPending(other) && isSame(layout, layoutOf(other)));
}

/** The fields that read `doc` as `setting` says. A currency is an account's, and not a layout's. */
function fieldsFor(doc, { layout, hints, date_order }) {
  const names = layoutOf(doc)?.number === layout.number ? [...OF_A_LAYOUT, "currency"] : OF_A_LAYOUT;
  // What an earlier setting brought is replaced. What was given for this very file stays, unless the setting has it too.
  const isInherited = doc.hintsFrom && !doc.hintsFrom.own;
  const own = Object.entries(hintsOf(doc)).filter(([name]) => !(isInherited && names.includes(name)));
  const merged = [...own, ...names.filter((name) => hints[name]).map((name) => [name, hints[name]])];
  return {
    hints: merged.length ? JSON.stringify(Object.fromEntries(merged)) : "",
    date_order: date_order || (isInherited ? "" : doc.fields.date_order),
  };
}

/** Reads `doc` again with a `setting`, which is `{layout, hints, date_order}`. `from` says where that came from. */
export function apply(doc, setting, from) {
  const fields = fieldsFor(doc, setting);
  if (Object.entries(fields).every(([name, value]) => (value || "") === (doc.fields[name] || ""))) return;
  save(doc, { hintsFrom: from });
  reread(doc, fields);
}

/** Every setting that is kept for later files. */
export const kept = async () => (await store.get(STORED_AS)) ?? [];

/** The setting of that very account, or else the latest of its layout. */
export async function keptFor(layout) {
  const alike = (await kept()).filter((setting) => isSame(setting.layout, layout));
  return alike.find((setting) => setting.layout.number === layout.number) ?? alike.at(-1);
}

export async function keep(setting) {
  const isReplaced = ({ layout }) => isSame(layout, setting.layout) && layout.number === setting.layout.number;
  await store.set(STORED_AS, [...(await kept()).filter((each) => !isReplaced(each)), setting]);
}

export async function forget(layout) {
  await store.set(STORED_AS, (await kept()).filter((setting) => !isSame(setting.layout, layout)));
}

/** A layout shows only in a result, so a file of one that is kept is read twice. */
export function watchLayouts() {
  events.addEventListener("read", async ({ detail: doc }) => {
    const { result } = doc;
    const setting = !doc.hintsFrom && !doc.edits && (await keptFor(layoutOf(doc)));
    if (!setting || !all().includes(doc) || doc.result !== result || isPending(doc)) return;
    apply(doc, { ...setting, date_order: doc.fields.date_order || setting.date_order }, { kept: true });
  });
}
