// What a JSON Schema allows at a pointer, as far as a form needs to know it.

import { names, valueAt } from "./pointers.js";

const MAX_DEPTH = 20;

/** `{types, choices}`, each empty where the schema does not say. */
export function allowedAt(schemaText, pointer) {
  let root;
  try {
    root = JSON.parse(schemaText);
  } catch {
    root = {};
  }
  const seen = new Set();
  const alternatives = (schema, depth = 0) => {
    if (!schema || typeof schema !== "object" || depth > MAX_DEPTH || seen.has(schema)) return [];
    seen.add(schema);
    const named = typeof schema.$ref === "string" && schema.$ref.startsWith("#") && valueAt(root, schema.$ref.slice(1));
    const inner = [named, schema.anyOf, schema.oneOf, schema.allOf].flat();
    return [schema, ...inner.flatMap((each) => alternatives(each, depth + 1))];
  };
  let schemas = alternatives(root);
  for (const name of names(pointer)) {
    seen.clear();
    schemas = schemas.flatMap(({ properties, prefixItems, items, additionalProperties }) =>
      alternatives(properties?.[name] ?? prefixItems?.[name] ?? items?.[name] ?? items ?? additionalProperties));
  }
  const listed = (keyword) => schemas.flatMap((schema) => schema[keyword] ?? []);
  return { types: listed("type").filter((type) => type !== "null"), choices: listed("enum").filter((each) => each !== null) };
}
