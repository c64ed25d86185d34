// A line with the area under it, which stretches to whatever box it is given.

import { svg } from "./dom.js";

/** Each run is an unbroken list of `[x, y]`, as fractions of the box from its bottom left. */
export function chart(label, runs) {
  const shapes = runs.filter((run) => run.length).map((run) => {
    const line = run.map(([x, y]) => `${(1000 * x).toFixed(1)},${(100 - 100 * y).toFixed(1)}`).join(" ");
    const foot = ([x]) => `${1000 * x},100`;
    const area = `${foot(run[0])} ${line} ${foot(run.at(-1))}`;
    return [svg("polygon", { points: area }), svg("polyline", { points: line })];
  });
  const frame = { class: "chart", viewBox: "0 0 1000 100", preserveAspectRatio: "none" };
  return svg("svg", { ...frame, role: "img", "aria-label": label }, shapes);
}
