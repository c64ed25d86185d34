// Starts the page, and shows the view that the address names.

import { getCaller } from "./api.js";
import { watchCorrections } from "./corrections.js";
import { confirmed } from "./confirmation.js";
import { watchDesk } from "./desk.js";
import { adopt, restore } from "./documents.js";
import { byId } from "./dom.js";
import { watchIntake } from "./intake.js";
import { holdKey } from "./key.js";
import { watchLayouts } from "./layouts.js";
import { watchPool } from "./pool.js";
import * as store from "./store.js";
import { watchTray } from "./tray.js";

function showView() {
  const shown = location.hash === "#pool" ? "pool" : "extract";
  for (const link of document.querySelectorAll(".masthead nav a")) {
    const view = link.hash.slice(1);
    byId(view).hidden = view !== shown;
    link.ariaCurrent = view === shown ? "page" : null;
  }
}

/** Nothing that is stored is shown before the service has accepted the key that it was stored for. */
async function openBatch() {
  const { name, fingerprint } = await getCaller();
  holdKey();
  byId("holder").textContent = name ? `, for the key “${name}”` : "";
  store.open(fingerprint, adopt);
  watchLayouts();
  await restore();
  watchCorrections();
  watchTray();
  watchDesk();
}

async function eraseEverything() {
  const explanation = "Your files, results, corrections, categories and kept layouts are deleted from this browser. This cannot be undone.";
  if (await confirmed("Delete everything?", explanation, "Delete")) store.erase();
}

addEventListener("hashchange", showView);
showView();
byId("erase").addEventListener("click", eraseEverything);
watchIntake(openBatch());
watchPool();
