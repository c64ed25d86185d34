// One result beside its document: the verdict and the values, each of which leads to its place in print and can be corrected.

import { Actions } from "./actions.js";
import { correctionsOf } from "./corrections.js";
import { events, save } from "./documents.js";
import { fill, h } from "./dom.js";
import { downloads } from "./downloads.js";
import { editBar } from "./edit-bar.js";
import { Editor } from "./editor.js";
import { Findings } from "./findings.js";
import { hintsForm } from "./hints-form.js";
import { history } from "./history.js";
import { leftOut } from "./left-out.js";
import { count, dotted, duration } from "./notation.js";
import { Panels } from "./panels.js";
import { valueAt } from "./pointers.js";
import { find, redraw } from "./redraw.js";
import { doubtsFirst } from "./schema-result.js";
import { statementView } from "./statement.js";
import { treeView } from "./tree.js";
import { verdict } from "./verdict.js";
import { Viewer } from "./viewer.js";
import { isNote } from "./wording.js";

/** `again` reads it with the current options. `signal` says that the review has left the screen. */
export function review(doc, again, signal) {
  const { element, viewer } = new Review(doc, again, signal);
  return [element, viewer.element];
}

class Review {
  editor = new Editor();
  #doc;
  #corrections;
  #actions;
  #bar;
  #hints;
  #panels;
  #findings;
  #draft; // the one that is drawn
  #selected = null;
  #wasSelected = false; // whether the value under the pointer was selected before it was pressed
  #places = new Map();
  #verdict = h("div.stack");
  #values = h("div.stack");

  constructor(doc, again, signal) {
    this.#doc = doc;
    const corrections = (this.#corrections = correctionsOf(doc));
    const { read, isStatement } = corrections;
    this.viewer = new Viewer(doc, read, signal);
    this.#actions = new Actions(corrections, doc.fields.schema, this);
    this.#bar = editBar(corrections, this.#actions, () => this.#selected);
    this.#hints = hintsForm(doc, corrections);
    this.#panels = this.#makePanels();

    this.element = h("section.result", {
      "aria-label": "Result",
      onfocusin: ({ target }) => this.#select(target),
      onpointerdown: ({ target }) => (this.#wasSelected = target.matches(".value[aria-current]")),
      onclick: (event) => this.#click(event),
      onkeydown: this.#bar.onkeydown,
    },
      h("header",
        h("div", h("h2", doc.name), h("p.aside", cost(read), " · ",
          h("button.link", { onclick: again, title: "With the current options" }, "Read again"))),
        downloads(doc, isStatement && read.data)),
      this.#verdict, this.#panels.element, this.#values, this.editor.element, this.#bar.element);
    corrections.addEventListener("change", () => this.draw(), { signal });
    events.addEventListener("change", () => this.#hints.element.isConnected && this.#hints.update(), { signal });
    this.#drawParts();
  }

  #makePanels() {
    const corrections = this.#corrections;
    const lines = corrections.read.left_out?.length;
    const drawHints = () => {
      this.#hints.update();
      return this.#hints.element;
    };
    return new Panels({
      reading: { label: () => "How it is read", draw: drawHints },
      lines: { label: () => lines && `Left out (${lines})`, draw: lines && leftOut(corrections, this.#actions, this) },
      history: {
        label: () => corrections.steps.length && `Corrections (${corrections.steps.length})`,
        draw: () => history(corrections, this.#actions),
      },
    });
  }

  find(key) {
    return find(this.element, key);
  }

  reveal(pointer) {
    this.#findings.reveal(pointer);
  }

  openPanel(name, field) {
    this.#panels.open(name);
    if (field) this.#hints.focus(field);
    else this.#panels.element.querySelector(".panel button")?.focus();
  }

  draw() {
    const [before, { draft }] = [this.#draft, this.#corrections];
    const moved = (key) => {
      const pointer = key.startsWith("/") ? draft.pointerOf(before.idOf(key)) : key;
      return pointer?.includes("/new-") && valueAt(draft.data, pointer) === undefined ? null : pointer;
    };
    // An open form is about the values as they were.
    if (draft !== before) this.editor.close();
    this.#selected &&= moved(this.#selected);
    const fallback = () => this.#verdict.querySelector("button") ?? this.#bar.element.querySelector("button:last-child");
    redraw(this.element, () => this.#drawParts(), moved, fallback);
    this.editor.place();
  }

  #drawParts() {
    const corrections = this.#corrections;
    const { isStatement, verification, read } = corrections;
    this.#draft = corrections.draft;
    const listed = verification.problems.filter((problem) => !isNote(problem));
    const problems = isStatement ? listed : doubtsFirst(listed, this.#doc.result.confidence);
    const notes = new Set(verification.problems.filter(isNote).map(({ message }) => message));
    this.#findings = new Findings(corrections, problems, this.#places);
    this.#findings.root = this.element;
    fill(this.#verdict,
      verdict(corrections, problems, this.#actions, this),
      [...notes].map((message) => h("p.note", { role: "note" }, message)),
      read.notice && h("p.note", read.notice),
      origin(this.#doc),
      dropped(this.#doc));
    this.#panels.draw();
    fill(this.#values, (isStatement ? statementView : treeView)(this.#draft.data, this.#findings));
    if (this.#selected !== null) this.#findings.select(this.#selected);
    this.#bar.update();
  }

  #select(target) {
    const pointer = target.dataset.pointer;
    if (pointer === undefined) return;
    this.#selected = pointer;
    this.#findings.select(pointer);
    this.viewer.point(this.#corrections.sourceOf(pointer));
    this.#bar.update();
  }

  /** A first click selects, since Safari does not focus a button that is clicked. A second one edits, as Space does. */
  #click({ target, detail }) {
    this.#select(target);
    if (target.dataset.pointer !== undefined && (this.#wasSelected || detail === 0)) this.#actions.edit(this.#selected);
  }
}

function cost({ pages, timings, model, usage }) {
  const calls = model && `${count(usage.model_calls, "call")} to ${model}`;
  return dotted(count(pages, "page"), duration(timings.total_ms), calls);
}

/** Names the corrections that did not fit a new reading, until the person has seen them. */
function dropped(doc) {
  if (!doc.dropped?.length) return null;
  const onclick = () => {
    save(doc, { dropped: [] });
    note.closest(".result").querySelector(".tabs button").focus();
    note.remove();
  };
  const note = h("div.note", { role: "alert" }, "The new reading differs, so these corrections were dropped. ",
    h("button.link", { "data-key": "dropped", onclick }, "Hide this"), h("ul", doc.dropped.map((says) => h("li", says))));
  return note;
}

/** Says so if the file was read with settings that were made for another. */
function origin({ fields, hintsFrom: { kept, name } = {} }) {
  const whose = kept ? "that you kept for this layout" : name && `of ${name}`;
  return whose && Boolean(fields.hints || fields.date_order) && h("p.aside", `Read with the settings ${whose}. They are under “How it is read”.`);
}
