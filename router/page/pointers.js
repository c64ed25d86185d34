// JSON pointers into a result's data.

export const within = (pointer, parent) => pointer === parent || pointer.startsWith(`${parent}/`);
export const child = (pointer, name) => `${pointer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
export const parent = (pointer) => pointer.replace(/\/[^/]*$/, "");
export const names = (pointer) => pointer.split("/").slice(1).map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"));

/** The pointer of the statement's row that `pointer` is in, if it is in one. */
export const rowOf = (pointer) => pointer?.match(/^\/accounts\/\d+\/transactions\/[^/]+/)?.[0];
export const rowName = (pointer) => `Row ${Number(names(pointer)[3]) + 1}`;

export const isLeaf = (node) => node === null || typeof node !== "object" || Boolean(JSON.isRawJSON?.(node));
/** A leaf as text, or null if it is absent. */
export const textOf = (leaf) => (leaf == null ? null : (leaf.rawJSON ?? String(leaf)));

export const valueAt = (root, pointer) =>
  names(pointer).reduce((node, name) => (!isLeaf(node) && Object.hasOwn(node, name) ? node[name] : undefined), root);

/** A copy of `root` with `value` at the pointer. It shares all that is unchanged. */
export function withValue(root, pointer, value) {
  const copy = (node, [name, ...rest]) => {
    if (name === undefined) return value;
    return Array.isArray(node) ? node.with(name, copy(node[name], rest)) : { ...node, [name]: copy(node?.[name], rest) };
  };
  return copy(root, names(pointer));
}
