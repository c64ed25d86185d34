// The list of documents: sends a few at a time, and lays the chosen one on the desk.

import { extract } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { chosenOptions } from "./intake.js";
import { dotted, sentence } from "./notation.js";
import { review } from "./review.js";

// A browser opens six connections to a host. The rest are left for previews and the status.
const AT_ONCE = 4;
const STATES = ["mismatch", "failed", "locked", "unverified", "verified", "reading", "waiting"];
const PASSWORD_ERRORS = ["password_required", "wrong_password"];

const entries = new Set();
let chosen = null;
let desk = new AbortController();

export function addDocuments(files) {
  const added = files.map((file) => ({ file, item: h("li"), removal: new AbortController() }));
  for (const entry of added) {
    entries.add(entry);
    entry.lamp = h("span.lamp");
    entry.opener = h("button", { title: entry.file.name, onclick: () => choose(entry) },
      h("span.name", entry.file.name), entry.lamp);
    const label = `Remove ${entry.file.name}`;
    const remover = h("button.quiet", { "aria-label": label, onclick: () => remove(entry) }, "×");
    byId("documents").append(fill(entry.item, entry.opener, remover));
    enqueue(entry);
  }
  if (added.length) choose(added[0]);
}

function enqueue(entry, password) {
  const options = chosenOptions();
  entry.options = { ...options, password: password || options.password || entry.options?.password };
  setState(entry, "waiting");
  sendNext();
}

const inState = (state) => [...entries].filter((entry) => entry.state === state);

async function sendNext() {
  const [entry] = inState("waiting");
  if (!entry || inState("reading").length >= AT_ONCE) return;
  setState(entry, "reading");
  try {
    entry.answer = await extract(entry.file, entry.options, entry.removal.signal);
    // Only the chosen document's result is kept parsed: hundreds of them would fill the tab's memory.
    setState(entry, JSON.parse(await entry.answer.text()).verification.status);
  } catch (error) {
    entry.error = error;
    setState(entry, PASSWORD_ERRORS.includes(error.code) ? "locked" : "failed");
  }
  sendNext();
}

function setState(entry, state) {
  entry.state = entry.lamp.dataset.state = state;
  entry.lamp.textContent = sentence(state);
  tally();
  if (entry === chosen) choose(entry);
}

function tally() {
  const counts = STATES.map((state) => [inState(state).length, state]);
  byId("tally").textContent = dotted(...counts.map(([number, state]) => number && `${number}\u00a0${state}`));
}

function remove(entry) {
  const order = [...entries];
  const neighbour = order[order.indexOf(entry) + 1] ?? order[order.indexOf(entry) - 1];
  entries.delete(entry);
  entry.removal.abort();
  entry.item.remove();
  tally();
  if (entry === chosen) choose(neighbour);
  (neighbour?.opener ?? byId("files")).focus();
}

async function choose(entry) {
  chosen?.opener.removeAttribute("aria-current");
  entry?.opener.setAttribute("aria-current", "true");
  chosen = entry;
  desk.abort();
  const { signal } = (desk = new AbortController());
  const content = entry && (await contentFor(entry, signal));
  if (signal.aborted) return;
  byId("welcome").hidden = Boolean(entry);
  fill(byId("desk"), content).hidden = !entry;
  // On a phone the desk lies below the list.
  byId("desk").scrollIntoView();
  if (document.activeElement === document.body) byId("desk").querySelector("[type=password]")?.focus();
}

function contentFor(entry, signal) {
  const again = () => enqueue(entry);
  const card = (...children) => h("section.interlude", h("h2", entry.file.name), children);
  switch (entry.state) {
    case "waiting":
    case "reading":
      return card(h("progress", { "aria-label": sentence(entry.state) }), h("p", `${sentence(entry.state)}…`));
    case "locked":
      return card(passwordForm(entry));
    case "failed":
      return card(
        h("p.note.bad", { role: "alert" }, entry.error.message, " ", h("code", entry.error.code)),
        h("button", { onclick: again }, "Try again with the current options"));
    default:
      return review(entry, again, signal);
  }
}

function passwordForm(entry) {
  const input = h("input", { type: "password", autocomplete: "off", required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    enqueue(entry, input.value);
  };
  const wrong = entry.error.code === "wrong_password";
  return h("form", { onsubmit },
    wrong ? h("p.note.bad", { role: "alert" }, "That password does not open it.") : h("p", "This PDF is locked."),
    h("label", "Password of this file", input),
    h("button.primary", "Unlock"));
}
