// What the desk shows of a document that has no result to review: it is being read, is locked, or has failed.

import { all, isPending, remove, reread, revert } from "./documents.js";
import { h } from "./dom.js";
import { count, sentence } from "./notation.js";
import { readAgain } from "./options.js";
import { wording } from "./wording.js";

/** Null for a document that can be reviewed. */
export function interlude(doc) {
  const card = (...children) => h("section.interlude", h("h2", doc.name), children);
  if (isPending(doc)) return card(h("progress", { "aria-label": sentence(doc.state) }), h("p", `${sentence(doc.state)}…`));
  if (doc.state === "locked") {
    const wrong = doc.error.code === "wrong_password";
    const why = wrong ? h("p.note.bad", { role: "alert" }, "That password does not open it.") : h("p", "This file is locked.");
    return card(why, passwordForm(doc), h("p.steps", wayBack(doc)));
  }
  if (doc.state !== "failed") return null;
  return card(h("p.note.bad", { role: "alert" }, doc.error.message, " ", h("code", doc.error.code)),
    h("p", wording(doc.error).next), h("p.steps", failureSteps(doc)));
}

export const failureSteps = (doc) => [
  doc.file && h("button", { onclick: () => readAgain(doc) }, "Try again"),
  wayBack(doc) ?? h("button", { onclick: () => remove(doc) }, "Remove"),
];

export const wayBack = (doc) => (doc.result ? h("button", { onclick: () => revert(doc) }, "Keep the earlier result") : null);

export function passwordForm(doc) {
  const input = h("input", { type: "password", autocomplete: "off", required: true });
  const others = () => all().filter((other) => other !== doc && other.state === "locked");
  const share = h("input", { type: "checkbox" });
  const onsubmit = (event) => {
    event.preventDefault();
    for (const each of [doc, ...(share.checked ? others() : [])]) reread(each, { password: input.value });
  };
  return h("form.unlock", { onsubmit },
    h("label", "Password of this file", input),
    h("button.primary", "Unlock"),
    others().length > 0 && h("label.check", share, `Try it on ${count(others().length, "other locked file")} too`));
}
