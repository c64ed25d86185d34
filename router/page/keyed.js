// Redraws a list without touching the items that stay, so that they keep their focus and what was typed into them.

const drawn = new WeakMap(); // by parent: its children by key

/** `items` are `{key, build}`. If the item with the focus goes, `fallback` gets it. */
export function drawKeyed(parent, items, fallback) {
  const hadFocus = parent.contains(document.activeElement);
  const before = drawn.get(parent) ?? new Map();
  const now = new Map(items.map(({ key, build }) => [key, before.get(key) ?? build()]));
  for (const [key, child] of before) if (!now.has(key)) child.remove();
  let next = parent.firstChild;
  for (const child of now.values()) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
  drawn.set(parent, now);
  if (hadFocus && !parent.contains(document.activeElement)) fallback?.focus({ preventScroll: true });
}
