// Gives a corrected statement the categories of a fresh reading, and leaves its corrections as they are.

import { Draft } from "./draft.js";

const rowsOf = ({ data }) => data.accounts.flatMap(({ transactions }) => transactions);
const subject = ({ direction, description }) => `${direction} ${description}`;

/** The changes to the document. The rows as they were read take the categories, so a typed one stays and an undo loses none. */
export function withCategories(doc, fresh) {
  const given = new Map(rowsOf(fresh).map((row) => [subject(row), row.category]));
  const read = doc.edits ? JSON.parse(doc.edits.read) : structuredClone(doc.result);
  for (const row of rowsOf(read)) row.category = given.get(subject(row)) ?? null;
  return {
    result: { ...doc.result, data: new Draft(read.data, doc.edits?.steps ?? []).data },
    edits: doc.edits && { ...doc.edits, read: JSON.stringify(read) },
  };
}
