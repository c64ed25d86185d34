// The API key: asked for when the service refuses a request, and kept for as long as the tab is open.

import { byId } from "./dom.js";

const STORED_AS = "slotwise.key";
const dialog = byId("key-dialog");
const form = dialog.querySelector("form");
const forget = byId("forget-key");
let asking = null;
let held = false;

export const currentKey = () => sessionStorage.getItem(STORED_AS);

/** Says that the page now holds this key's documents, so that any other key must start it afresh. */
export function holdKey() {
  held = true;
}

/** Resolves once there is another key to try. Requests that are refused together share one question. */
export async function replaceKey(refused) {
  if (refused === currentKey()) await (asking ??= held ? restart() : ask());
}

/** Never resolves, so that no request is sent again in another's name. */
function restart() {
  document.body.hidden = true;
  location.reload();
  return new Promise(() => {});
}

function ask() {
  byId("key-refused").hidden = currentKey() === null;
  dialog.showModal();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.setItem(STORED_AS, form.elements.key.value.trim());
      asking = null;
      forget.hidden = false;
      form.reset();
      dialog.close();
      resolve();
    };
  });
}

// Nothing works without a key, so Escape does not end the question.
dialog.addEventListener("close", () => asking && !dialog.open && dialog.showModal());
// A page that Back brings up as it was left may hold the documents of an earlier key.
addEventListener("pageshow", ({ persisted }) => persisted && restart());
forget.hidden = currentKey() === null;
forget.addEventListener("click", () => {
  sessionStorage.removeItem(STORED_AS);
  restart();
});
