// Figures and names as people read them.

/** Groups the digits of a decimal string. Money never passes through a float on its way to a table. */
export function money(decimal) {
  if (decimal === null) return null;
  const [whole, fraction] = decimal.replace("-", "−").split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const duration = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
export const percent = (fraction) => `${100 * fraction}%`;
export const spaced = (name) => name.replaceAll("_", " ");
export const sentence = (name) => spaced(name).replace(/^./, (first) => first.toUpperCase());
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
