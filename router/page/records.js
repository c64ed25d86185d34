// A document as the store holds it: without its password, and with its result as JSON text that keeps every digit.

import * as store from "./store.js";

const EXACT_DIGITS = 15;

/** In a schema's `data`, a number that a float would change becomes `JSON.rawJSON`, which is written as it came. */
export function parseResult(json, { schema }) {
  const result = JSON.parse(json);
  if (!schema) return result;
  const exact = (_, value, context) =>
    typeof value === "number" && context?.source.length > EXACT_DIGITS && context.source !== String(value)
      ? JSON.rawJSON(context.source)
      : value;
  return { ...result, data: JSON.parse(json, exact).data };
}

export function keep({ file, fields, earlierFields, result, ...rest }) {
  return store.write("documents", rest.id, {
    ...rest,
    fields: withoutPassword(fields),
    earlierFields: earlierFields && withoutPassword(earlierFields),
    result: result && JSON.stringify(result),
  });
}

const withoutPassword = ({ password, ...fields }) => fields;

/** Gives the document the stored copy of its file, which stays readable when the original is moved. */
export async function keepFile(doc) {
  await store.write("files", doc.id, doc.file);
  doc.file = (await store.read("files", doc.id)) ?? doc.file;
}

export const discard = ({ id }) => Promise.all(["files", "documents"].map((shelf) => store.write(shelf, id, undefined)));

/** The document of this id, or null if there is none. */
export async function load(id) {
  const [record, file] = await Promise.all([store.read("documents", id), store.read("files", id)]);
  return record ? { ...record, file, result: record.result && parseResult(record.result, record.fields) } : null;
}

export const loadAll = async () => (await Promise.all((await store.keys("documents")).map(load))).filter(Boolean);
