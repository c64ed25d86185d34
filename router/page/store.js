// What this browser keeps for the holder of one key: an IndexedDB database, named by the key's fingerprint.

import { byId } from "./dom.js";

const SHELVES = ["documents", "files", "values"];
const { promise: opened, resolve: settle } = Promise.withResolvers();
// What could not be written. It is served from here until the tab is closed, and tried again with each later write.
const unsaved = new Map();
let otherTabs;
let writing = Promise.resolve();
let erased = false;

/** Until this is called, every other function waits. `onChange` hears of each document that another tab stores. */
export function open(fingerprint, onChange) {
  const name = `slotwise.${fingerprint ?? "anonymous"}`;
  otherTabs = new BroadcastChannel(name);
  otherTabs.onmessage = ({ data }) => (data ? onChange(data) : location.reload());
  settle(connect(name).catch(tell));
}

async function connect(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => SHELVES.forEach((shelf) => request.result.createObjectStore(shelf));
  return outcome(request);
}

/** Small things of the key's holder, by name. */
export const get = (name) => read("values", name);
export const set = (name, value) => write("values", name, value);

export async function read(shelf, key) {
  const database = await opened;
  await writing;
  if (unsaved.has(`${shelf}/${key}`)) return unsaved.get(`${shelf}/${key}`).value;
  return database && outcome(database.transaction(shelf).objectStore(shelf).get(key));
}

export async function keys(shelf) {
  const database = await opened;
  return database ? outcome(database.transaction(shelf).objectStore(shelf).getAllKeys()) : [];
}

/** `undefined` deletes. It resolves once the disk has it, or once the page says that it has not. */
export function write(shelf, key, value) {
  const change = { shelf, key, value };
  unsaved.set(`${shelf}/${key}`, change);
  return (writing = writing.then(() => flush(change)));
}

/** Commits the change and then, if that went well, those that failed before. */
async function flush(change) {
  const database = await opened;
  if (!database || erased) return;
  try {
    await commit(database, change);
    const missed = [...unsaved.values()].filter(({ failed }) => failed);
    // Corrections are small and cannot be had again, so they go before files.
    for (const earlier of missed.sort((a, b) => (a.shelf === "files") - (b.shelf === "files"))) await commit(database, earlier);
    byId("not-kept").hidden = true;
  } catch (error) {
    change.failed = true;
    tell(error);
  }
}

async function commit(database, change) {
  const { shelf, key, value } = change;
  if (unsaved.get(`${shelf}/${key}`) !== change) return;
  const transaction = database.transaction(shelf, "readwrite");
  if (value === undefined) transaction.objectStore(shelf).delete(key);
  else transaction.objectStore(shelf).put(value, key);
  await completion(transaction);
  if (unsaved.get(`${shelf}/${key}`) === change) unsaved.delete(`${shelf}/${key}`);
  if (shelf === "documents") otherTabs.postMessage(key);
}

/** Deletes all that is kept for this key, and starts each of its tabs afresh. */
export async function erase() {
  const database = await opened;
  erased = true;
  await writing;
  if (database) {
    const transaction = database.transaction(SHELVES, "readwrite");
    for (const shelf of SHELVES) transaction.objectStore(shelf).clear();
    await completion(transaction);
  }
  otherTabs.postMessage(null);
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function tell(error) {
  const cause = error?.name === "QuotaExceededError" ? "has no room left on the disk" : "refuses to store files";
  byId("not-kept").textContent =
    `This browser ${cause}, so your latest work will not survive a reload. Download the ledger now, or remove some files.`;
  byId("not-kept").hidden = false;
}

const outcome = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// A full disk shows only when the transaction is committed.
const completion = (transaction) => new Promise((resolve, reject) => {
  transaction.oncomplete = resolve;
  transaction.onabort = () => reject(transaction.error);
});

// The browser asks before a tab is left with work that is not on the disk.
addEventListener("beforeunload", (event) => {
  if (unsaved.size && !erased && navigator.userActivation?.hasBeenActive) event.preventDefault();
});
