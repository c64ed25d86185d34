// An account's balance over time. It marks the selected row, and a click on it selects the nearest.

import { chart } from "./chart.js";
import { h } from "./dom.js";
import { money, percent } from "./notation.js";
import { within } from "./pointers.js";
import { decimalsOf } from "./typed-money.js";

export function balancePlot(account, periodStart, pointer, findings) {
  const points = course(account, periodStart, pointer);
  if (points.length < 2) return null;
  const levels = points.map(({ level }) => level);
  const [low, high] = [Math.min, Math.max].map((pick) => levels.reduce((one, other) => pick(one, other)));
  const [start, end] = [points[0].time, points.at(-1).time];
  const placed = points.map(({ level, time, row }, index) => ({
    row,
    x: end > start ? (time - start) / (end - start) : index / (points.length - 1),
    y: high > low ? 0.06 + (0.88 * (level - low)) / (high - low) : 0.5,
  }));
  // A balance holds until the next row changes it.
  const steps = placed.flatMap(({ x, y }, index) => [[x, placed[Math.max(index - 1, 0)].y], [x, y]]);

  const marker = h("span.marker", { hidden: true });
  findings.addEventListener("select", ({ detail }) => {
    const point = placed.find(({ row }) => row && within(detail, row));
    marker.hidden = !point;
    if (point) Object.assign(marker.style, { left: percent(point.x), bottom: percent(point.y) });
  });
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const gap = ({ x, row }) => (row ? Math.abs(x - (clientX - left) / width) : Infinity);
    findings.reveal(`${placed.reduce((best, point) => (gap(point) < gap(best) ? point : best)).row}/amount`);
  };
  const decimals = decimalsOf(account);
  const [top, bottom] = [high, low].map((level) => money(level.toFixed(decimals)));
  return h("figure.plot",
    h("div.canvas", { onclick }, chart(`Balance over time, between ${bottom} and ${top}`, [steps]), marker),
    h("div.scale", { "aria-hidden": true }, h("span", top), h("span", bottom)));
}

/** Oldest first: each balance as printed, or else as it follows from the one before. */
function course({ kind, opening_balance, transactions }, periodStart, pointer) {
  const rows = transactions.map((row, index) => ({ ...row, pointer: `${pointer}/transactions/${index}` }));
  const dated = rows.filter(({ date }) => date);
  if (dated[0]?.date > dated.at(-1)?.date) rows.reverse();
  // Without printed balances the order is free, and many statements list all credits before all debits.
  if (dated.length === rows.length && rows.every(({ balance }) => balance === null)) {
    rows.sort((one, other) => one.date.localeCompare(other.date));
  }
  const signs = kind === "card" ? { debit: 1, credit: -1 } : { debit: -1, credit: 1 };
  let level = Number(opening_balance ?? NaN);
  let time = Date.parse(rows.find(({ date }) => date)?.date);
  const points = [{ level, time: Math.min(time, Date.parse(periodStart) || time) }];
  for (const row of rows) {
    level = Number(row.balance ?? level + signs[row.direction] * row.amount);
    time = Math.max(time, Date.parse(row.date) || time);
    points.push({ level, time, row: row.pointer });
  }
  return points.filter((point) => Number.isFinite(point.level));
}
