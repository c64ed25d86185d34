// The bar under a result: what is left to mend, and the actions on the selected value, each with its key.

import { fill, h } from "./dom.js";
import { count, money, sentence } from "./notation.js";
import { unsigned } from "./typed-money.js";

export function editBar(corrections, actions, selected) {
  const inRow = () => Boolean(actions.rowOf(selected()));
  const commands = [
    { name: "Edit", keys: ["Enter", "F2"], can: () => actions.canEdit(selected()), run: () => actions.edit(selected()) },
    corrections.isStatement && [
      { name: "Flip", keys: ["F"], can: inRow, run: () => actions.flip(selected()), does: "Swap debit and credit" },
      { name: "Add row", keys: ["A", "Insert"], can: () => corrections.draft.data.accounts.length > 0, run: () => actions.addRow(selected()) },
      { name: "Remove", keys: ["Delete", "Backspace"], can: inRow, run: () => actions.remove(selected()), does: "Remove the row" },
    ],
    { name: "Undo", keys: ["Control+Z", "Meta+Z"], can: () => corrections.steps.length > 0, run: () => actions.undo() },
  ].flat().filter(Boolean);
  const buttons = commands.map(({ name, keys, can, run, does = name }) =>
    h("button.quiet", { title: `${does} (${keys[0]})`, onclick: () => can() && run() }, name));
  const state = h("p.lamp", { role: "status" });

  return {
    element: h("div.edit-bar", state, h("div", { role: "group", "aria-label": "Correct" }, buttons)),

    update() {
      // A button that is truly disabled would drop the keyboard's focus.
      buttons.forEach((button, at) => (button.ariaDisabled = !commands[at].can()));
      const text = summary(corrections);
      state.dataset.state = corrections.checking ? "checking" : corrections.verification.status;
      if (state.textContent !== text) fill(state, text);
    },

    /** Plain keys act only on a value, and none acts where text is typed. */
    onkeydown(event) {
      const { key, ctrlKey, metaKey, altKey, shiftKey, repeat, target } = event;
      if (altKey || shiftKey || repeat || target.closest("form, input")) return;
      if (!ctrlKey && !metaKey && !target.matches("[data-pointer]")) return;
      const pressed = `${ctrlKey ? "Control+" : metaKey ? "Meta+" : ""}${key.length === 1 ? key.toUpperCase() : key}`;
      const command = commands.find(({ keys }) => keys.includes(pressed));
      if (!command?.can()) return;
      event.preventDefault();
      command.run();
    },
  };
}

function summary({ checking, error, differences, verification }) {
  if (checking) return "Checking…";
  if (error) return "Not checked";
  if (!differences.length) return sentence(verification.status);
  const first = `Out by ${money(unsigned(differences[0].difference))}`;
  return differences.length === 1 ? first : `${first}, and in ${count(differences.length - 1, "more place")}`;
}
