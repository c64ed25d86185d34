// The user's categories: kept for every statement that is added, and given to those that are there.

import { reread, save } from "./documents.js";
import { fill, h } from "./dom.js";
import { isRead, statements } from "./ledger.js";
import { count } from "./notation.js";
import * as store from "./store.js";

// The service's limits. A list beyond them would fail every file.
const [MOST_NAMES, LONGEST_NAME] = [200, 80];
const MODEL_TROUBLES = {
  model_too_weak: "The service's model is too small to choose categories.",
  model_unavailable: "The model could not be asked about some rows. Apply them again later.",
};

export function categoriesForm() {
  const names = h("textarea", { rows: 4, placeholder: "Rent\nGroceries\nSalary", oninput: () => names.setCustomValidity("") });
  const outcome = h("div", { role: "status" });
  store.get("categories").then((kept) => kept && (names.value ||= JSON.parse(kept).join("\n")));

  function onsubmit(event) {
    event.preventDefault();
    const list = namesIn(names.value);
    if (list.length > MOST_NAMES || list.some((name) => name.length > LONGEST_NAME)) {
      names.setCustomValidity(`Give at most ${MOST_NAMES} names, of up to ${LONGEST_NAME} characters.`);
      return names.reportValidity();
    }
    names.value = list.join("\n");
    const categories = list.length ? JSON.stringify(list) : undefined;
    store.set("categories", categories);
    for (const doc of statements()) if (categories || doc.fields.categories) recategorise(doc, categories);
  }

  function draw() {
    const asked = statements().filter((doc) => isRead(doc) && doc.fields.categories);
    const rows = asked.flatMap(({ result }) => result.data.accounts.flatMap(({ transactions }) => transactions));
    const codes = new Set(asked.flatMap(({ result }) => result.verification.problems.map(({ code }) => code)));
    const tally = asked.length ? `Given to ${rows.filter(({ category }) => category).length} of ${count(rows.length, "row")}.` : "";
    const troubles = Object.entries(MODEL_TROUBLES).flatMap(([code, text]) => (codes.has(code) ? text : []));
    if (outcome.textContent !== tally + troubles.join("")) fill(outcome, tally && h("p.aside", tally), troubles.map((text) => h("p.note", text)));
  }

  const element = h("form.box", { "aria-label": "Categories", onsubmit },
    h("h3", "Categories"),
    h("label", "One on each line. They are kept for the statements that you add later.", names),
    h("button", "Apply to the batch"), outcome);
  return { element, draw };
}

/** A file that is locked or has failed gets them whenever it is next read. */
function recategorise(doc, categories) {
  if (doc.error && !doc.result) return save(doc, { fields: { ...doc.fields, categories } });
  reread(doc, { categories });
}

/** A single line is taken as a list with commas. Names that differ only in case are one. */
function namesIn(text) {
  const names = text.trim().split(text.trim().includes("\n") ? "\n" : ",").map((name) => name.trim().replace(/\s+/g, " ")).filter(Boolean);
  return [...Map.groupBy(names, (name) => name.toLowerCase()).values()].map(([first]) => first);
}
