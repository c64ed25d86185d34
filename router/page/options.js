// The options for the next reading. They go with the files that take them, and are then cleared. Only a schema stays.

import { reread } from "./documents.js";
import { byId } from "./dom.js";
import { dotted, spaced } from "./notation.js";

const form = byId("options");

/** The fields that are set, for `/v1/extract`. */
const chosen = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));

export function takeOptions() {
  const fields = chosen();
  form.reset();
  setSchema(fields.schema ?? "");
  return fields;
}

/** A file that was read keeps its kind: a schema that was set for others does not make a statement something else. */
export function readAgain(doc) {
  const { schema, ...fields } = takeOptions();
  const takesSchema = schema && (doc.fields.schema || !doc.result?.data.accounts?.some(({ transactions }) => transactions.length));
  reread(doc, takesSchema ? { ...fields, schema, hints: null, categories: null } : fields);
}

export function setSchema(text) {
  form.elements.schema.value = text;
  nameThoseSet();
}

function nameThoseSet() {
  byId("options-set").textContent = dotted(...Object.keys(chosen()).map(spaced));
}

form.addEventListener("input", nameThoseSet);
form.addEventListener("submit", (event) => event.preventDefault());
nameThoseSet();
