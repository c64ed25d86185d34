// Draws a part of the page anew without losing the reader's place in it.

const KEYED = "[data-pointer], [data-key]";

/** The element that has this pointer or `data-key`. */
export const find = (root, key) => root.querySelector(`[data-pointer="${CSS.escape(key)}"], [data-key="${CSS.escape(key)}"]`);

/**
 * After `draw`, the element with the same key has the focus, lists are scrolled as they were, and the selected value
 * is at its old height. `moved` gives a key's new key, and `fallback` the element to focus if that is gone.
 */
export function redraw(root, draw, moved, fallback) {
  const keyOf = (element) => element?.dataset.pointer ?? element?.dataset.key;
  const successor = (element) => (keyOf(element) === undefined ? null : find(root, moved(keyOf(element)) ?? "gone"));
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = [...root.querySelectorAll("ul[data-key]")].map((list) => [list, list.scrollTop]);
  const selected = root.querySelector(".value[aria-current]");
  const height = selected?.getBoundingClientRect().top;
  draw();

  for (const [list, top] of scrolled) successor(list)?.scrollTo(0, top);
  if (focused && !focused.isConnected) {
    const next = (focused.matches(KEYED) && successor(focused)) || fallback();
    next.focus({ preventScroll: true });
    if (focused.type === "search") next.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
  }
  const frame = getComputedStyle(root).overflowY === "auto" ? root : document.scrollingElement;
  const isHeld = successor(selected) && height > 0 && height < innerHeight && frame.scrollTop > 0;
  if (isHeld) frame.scrollBy(0, successor(selected).getBoundingClientRect().top - height);
}
