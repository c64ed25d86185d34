// Gives a corrected statement the categories of a fresh reading, and leaves its corrections as they are.

const rowsOf = ({ data }) => data.accounts.flatMap(({ transactions }) => transactions);
const subject = ({ direction, description }) => `${direction} ${description}`;

/** The changes to the document. A row keeps a category that is still on the list, or that was typed and never on it. */
export function withCategories(doc, fresh) {
  const [before, now] = [doc.earlierFields, doc.fields].map(({ categories }) => JSON.parse(categories ?? "[]"));
  const given = new Map(rowsOf(fresh).map((row) => [subject(row), row.category]));
  const result = structuredClone(doc.result);
  for (const row of rowsOf(result)) {
    const stays = row.category && (now.includes(row.category) || !before.includes(row.category));
    if (!stays) row.category = given.get(subject(row)) ?? null;
  }
  return { result };
}
