// Where files and options come from: the file chooser, a drop, and the form beside them.

import { byId } from "./dom.js";
import { dotted, spaced } from "./notation.js";

const form = byId("options");

/** The fields for `/v1/extract`. One that is empty means the default. */
export const chosenOptions = () => ({
  ...Object.fromEntries(new FormData(form)),
  schema: form.elements.schema.value.trim(),
  categories: form.elements.categories.value.trim(),
});

export function onFiles(receive) {
  whenChosen(byId("files"), receive);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", async (event) => {
    const files = [...event.dataTransfer.files];
    if (!files.length) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    // A schema that is dropped with documents is meant for them.
    const schema = files.find((file) => /schema\.json$/i.test(file.name));
    if (schema) await loadSchema(schema);
    receive(files.filter((file) => file !== schema));
  });
}

function whenChosen(input, receive) {
  input.addEventListener("change", () => {
    const files = [...input.files];
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
    if (files.length) receive(files);
  });
}

async function loadSchema(file) {
  form.elements.schema.value = await file.text();
  nameOptionsSet();
}

function nameOptionsSet() {
  const names = Object.entries(chosenOptions()).map(([name, value]) => value && spaced(name));
  byId("options-set").textContent = dotted(...names);
}

whenChosen(byId("schema-file"), ([file]) => loadSchema(file));
form.addEventListener("input", nameOptionsSet);
form.addEventListener("submit", (event) => event.preventDefault());
nameOptionsSet();
