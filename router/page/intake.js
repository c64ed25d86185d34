// Where files come from: the choosers and a drop.

import { addressOf, chosen } from "./desk.js";
import { add, all, events } from "./documents.js";
import { byId, fill, h } from "./dom.js";
import { chosenFiles, droppedFiles, isLitter } from "./folders.js";
import { count } from "./notation.js";
import { setSchema, takeOptions } from "./options.js";
import { get } from "./store.js";

/** Files that come before the stored documents are `ready` wait for them. */
export function watchIntake(ready) {
  const take = async (files) => receive(await files, await ready);
  whenChosen(byId("files"), take);
  whenChosen(byId("folder"), take);
  whenChosen(byId("schema-file"), async ([{ file }]) => setSchema(await file.text()));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    take(droppedFiles(event.dataTransfer));
  });
  events.addEventListener("ignore", ({ detail }) => passOver(detail));
}

function whenChosen(input, take) {
  input.addEventListener("change", () => {
    const files = chosenFiles(input);
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
    if (files.length) take(files);
  });
}

async function receive(offered) {
  // A schema that is given with documents is meant for them alone. One that lies in a folder is not taken for all of it.
  const schema = offered.find(({ name }) => /^[^/]*schema\.json$/i.test(name));
  const files = offered.filter((each) => each !== schema && !isLitter(each));
  if (schema && !files.length) return setSchema(await schema.file.text());
  passOver(offered.filter(isLitter).map(({ name }) => name));
  if (!files.length) return fill(byId("passed-over"), h("p.note", "There is no document in that folder."));
  const fields = { ...takeOptions(), ...(schema && { schema: await schema.file.text() }) };
  if (!fields.schema) fields.categories = await get("categories");
  const staysOnBatch = files.length > 1 || (all().length > 0 && !chosen());
  // Otherwise a browser may clear the store when its disk runs low.
  if (!all().length) navigator.storage?.persist();
  const [first] = add(files, fields);
  location.hash = staysOnBatch ? "#extract" : addressOf(first);
}

function passOver(names) {
  fill(byId("passed-over"), names.length > 0 && h("details",
    h("summary", `Passed over ${count(names.length, "hidden or system file")}`),
    h("ul", names.map((name) => h("li", name)))));
}
