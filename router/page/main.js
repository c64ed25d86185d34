// Starts the page, and shows the view that the address names.

import { addDocuments } from "./documents.js";
import { byId } from "./dom.js";
import { onFiles } from "./intake.js";
import { watchPool } from "./pool.js";

function showView() {
  const shown = location.hash === "#pool" ? "pool" : "extract";
  for (const link of document.querySelectorAll(".masthead nav a")) {
    const view = link.hash.slice(1);
    byId(view).hidden = view !== shown;
    link.ariaCurrent = view === shown ? "page" : null;
  }
}

addEventListener("hashchange", showView);
showView();
onFiles((files) => {
  if (location.hash === "#pool") location.hash = "#extract";
  addDocuments(files);
});
watchPool();
