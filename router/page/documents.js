// The batch's documents, each `{id, name, file, fields, state, result, error, edits}`, and their way through the service.

import { extract, getCaller, pause, ServiceError, unpack } from "./api.js";
import { afterReading } from "./corrected.js";
import { discard, keep, keepFile, load, loadAll, parseResult } from "./records.js";

// A browser opens six connections to a host. The rest are left for previews, the ledger and the status.
const AT_ONCE = 3;
// These come of a restart of the service, or of a reload of the page. Only a file that meets them again and again fails.
const INTERRUPTIONS = ["unreachable", "shutting_down"];
const [ATTEMPTS, PAUSE_MS] = [3, 1000];
const PASSWORD_ERRORS = ["password_required", "wrong_password"];

const documents = new Map();
const waiting = new Set();
const reading = new Map(); // by document: what aborts its request
let lastId = 0;

/**
 * Tells of each "change" to the batch. Before it comes "replace", if the document is no longer what an open review
 * shows, and "read", if it has a fresh result. Each has the document as `detail`. "ignore" has a ZIP's litter.
 */
export const events = new EventTarget();
const tell = (detail, ...types) => types.forEach((type) => events.dispatchEvent(new CustomEvent(type, { detail })));

export const all = () => [...documents.values()];
export const find = (id) => documents.get(id);
export const isPending = ({ state }) => state === "waiting" || state === "reading";

/** Takes up the stored documents, and goes on with those that were not read yet. */
export async function restore() {
  for (const doc of await loadAll()) {
    documents.set(doc.id, doc);
    if (!isPending(doc)) continue;
    doc.state = "waiting";
    waiting.add(doc);
  }
  tell(null, "change");
  sendNext();
}

/** Takes over what another tab has stored of a document. */
export async function adopt(id) {
  const [stored, doc] = [await load(id), find(id)];
  if (doc && !(stored && isPending(stored))) withdraw(doc);
  if (!stored) documents.delete(id);
  else if (doc) Object.assign(doc, stored, { fields: { ...stored.fields, password: doc.fields.password } });
  else documents.set(id, stored);
  tell(doc ?? stored, "replace", "change");
}

/** Returns the new documents. Each of `files` is a `name` with its `file`, or with the `error` that it has none for. */
export function add(files, fields) {
  const names = new Set(all().map(({ name }) => name));
  const added = files.map((given) => {
    const { name, file, error } = given;
    // Ids rise, so that the store gives documents back in their order. The fraction keeps two tabs apart.
    lastId = Math.max(Math.floor(lastId) + 1, Date.now() * 100) + Math.floor(Math.random() * 32) / 32;
    const doc = { ...given, id: lastId, name: freeName(name, names), fields, state: error ? "failed" : "waiting" };
    documents.set(doc.id, doc);
    if (file) keepFile(doc);
    keep(doc);
    if (!error) waiting.add(doc);
    return doc;
  });
  tell(null, "change");
  sendNext();
  return added;
}

/** A ledger knows files by name, so a second `a.pdf` becomes `a (2).pdf`. */
function freeName(wanted, taken) {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = wanted.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
  taken.add(name);
  return name;
}

/** Assigns and stores the changes. A new `result` brings its status as the `state`. An open review is left alone. */
export function save(doc, changes) {
  if (!documents.has(doc.id)) return Promise.resolve();
  Object.assign(doc, changes.result && !isPending(doc) && { state: changes.result.verification.status }, changes);
  tell(doc, "change");
  return keep(doc);
}

/** Reads it again with these fields merged into its own. Its corrections stay if they fit the new result. */
export function reread(doc, fields = {}) {
  withdraw(doc);
  waiting.add(doc);
  const earlierFields = doc.earlierFields ?? (doc.result && doc.fields);
  replace(doc, { state: "waiting", error: null, earlierFields, fields: { ...doc.fields, ...fields } });
  sendNext();
}

/** Goes back to the result that a document had before a reading that failed. */
export function revert(doc) {
  replace(doc, { state: doc.result.verification.status, error: null, fields: doc.earlierFields, earlierFields: null });
}

export function remove(...docs) {
  for (const doc of docs) {
    withdraw(doc);
    documents.delete(doc.id);
    discard(doc);
  }
  tell(null, "change");
  sendNext();
}

function replace(doc, changes) {
  save(doc, changes);
  tell(doc, "replace");
}

function withdraw(doc) {
  waiting.delete(doc);
  reading.get(doc)?.abort();
  reading.delete(doc);
}

function sendNext() {
  for (const doc of waiting) {
    if (reading.size >= AT_ONCE) return;
    waiting.delete(doc);
    reading.set(doc, new AbortController());
    read(doc, reading.get(doc).signal);
  }
}

async function read(doc, signal) {
  doc.state = "reading";
  tell(doc, "replace", "change");
  const outcome = await outcomeOf(doc, signal);
  if (signal.aborted) return;
  reading.delete(doc);
  const { archive, result, error } = outcome;
  if (archive) {
    const folder = doc.name.replace(/\.zip$/i, "");
    add(archive.files.map((member) => ({ ...member, name: `${folder}/${member.name}` })), doc.fields);
    tell(archive.ignored.map((name) => `${folder}/${name}`), "ignore");
    remove(doc);
    tell(doc, "read");
  } else if (result) {
    replace(doc, { ...afterReading(doc, result), earlierFields: null });
    tell(doc, "read");
  } else {
    replace(doc, { state: PASSWORD_ERRORS.includes(error.code) ? "locked" : "failed", error });
  }
  sendNext();
}

/** What `request` gives, or else the `error`. An interrupted request is sent again once the service answers. */
async function outcomeOf(doc, signal) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request(doc, signal);
    } catch (error) {
      const code = error instanceof ServiceError ? error.code : "unreadable_document";
      if (signal.aborted || attempt === ATTEMPTS || !INTERRUPTIONS.includes(code)) return { error: { code, message: error.message } };
      await pause(PAUSE_MS);
      await getCaller();
    }
  }
}

/** The `archive` of a ZIP, or the `result` of any other file. */
async function request({ file, fields, result }, signal) {
  if (!file) throw new Error("This browser could not keep the file. Remove it here, and add it again.");
  const mayBeZip = !result && file instanceof Blob && (await file.slice(0, 2).text()) === "PK";
  const archive = mayBeZip && (await unpack(file, fields.password, signal));
  return archive ? { archive } : { result: parseResult(await (await extract(file, fields, signal)).text(), fields) };
}
