// Each GPU's memory and utilisation over the last minutes. The service keeps no history, so the page collects its own.

import { chart } from "./chart.js";
import { byId, fill, h } from "./dom.js";
import { dotted } from "./notation.js";

const WINDOW_MINUTES = 5;
const WINDOW_MS = WINDOW_MINUTES * 60_000;
// Longer than this between two readings, and the line is broken rather than guessed.
const GAP_MS = 10_000;
const NO_GPU = "The service sees no NVIDIA GPU. Replicas on its host run on the CPU.";

let samples = []; // each with its `time`, and `gpus` by key

export function showGpus(status) {
  const now = performance.now();
  const gpus = everyGpu(status);
  const old = 1000 * status.gpus_age_s > GAP_MS;
  samples = samples.filter(({ time }) => time > now - WINDOW_MS);
  if (!old) samples.push({ time: now, gpus });
  const age = old ? `last read ${Math.round(status.gpus_age_s)} s ago` : `last ${WINDOW_MINUTES} minutes`;
  byId("gpus-age").textContent = gpus.size ? age : "";
  fill(byId("gpus"), gpus.size ? [...gpus].map(([key, gpu]) => card(key, gpu, now)) : h("p.card.aside", NO_GPU));
}

/** The service's own GPUs and those of its replicas' hosts, each once. */
function everyGpu({ gpus, replicas }) {
  const found = new Map();
  for (const { host, host_gpus } of [...replicas, { host_gpus: gpus }]) {
    for (const gpu of host_gpus ?? []) {
      const own = gpus.some(({ uuid }) => uuid === gpu.uuid);
      found.set(gpu.uuid ?? `${own || host}/${gpu.index}`, { ...gpu, host: own ? null : host });
    }
  }
  return found;
}

function card(key, gpu, now) {
  const gibibytes = (mib) => (mib / 1024).toFixed(1);
  const known = (figure, unit) => (figure === null ? null : `${figure}${unit}`);
  const memory = gpu.memory_used_mib !== null && gpu.memory_total_mib
    ? `${gibibytes(gpu.memory_used_mib)} of ${gibibytes(gpu.memory_total_mib)} GiB`
    : null;
  const trace = (label, reading, fraction) =>
    h("figure.trace",
      h("figcaption", label, reading ? h("strong", reading) : h("span", "Not reported")),
      chart(`${label} over the last ${WINDOW_MINUTES} minutes`, runs(key, fraction, now)));
  return h("article.card",
    h("header",
      h("h3", dotted(gpu.host, `GPU ${gpu.index}`, gpu.name)),
      gpu.lost
        ? h("span.lamp", { "data-state": "failed" }, "Lost")
        : h("span.aside", dotted(known(gpu.temperature_c, " °C"), known(gpu.power_w, " W")))),
    trace("Utilisation", known(gpu.utilization_percent, "%"), (past) => (past.utilization_percent ?? NaN) / 100),
    trace("Memory", memory, (past) => (past.memory_used_mib ?? NaN) / past.memory_total_mib));
}

function runs(key, fraction, now) {
  const found = [];
  let previous = -Infinity;
  for (const { time, gpus } of samples) {
    const level = gpus.has(key) ? fraction(gpus.get(key)) : NaN;
    if (!Number.isFinite(level)) continue;
    if (time - previous > GAP_MS) found.push([]);
    found.at(-1).push([1 - (now - time) / WINDOW_MS, level]);
    previous = time;
  }
  return found;
}
