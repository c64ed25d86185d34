// Photos that may be the pages of one statement. Joined, they are one document whose `file` is a list.

import { add, all, isPending, remove } from "./documents.js";
import { isProved } from "./ledger.js";

// What one request has room for.
const MOST_PAGES = 20;
const PICTURE = /\.(jpe?g|png|webp|heic|heif|avif|tiff?|bmp|gif)$/i;

const folderOf = ({ name }) => name.slice(0, name.lastIndexOf("/") + 1);
const isLoose = (doc) => PICTURE.test(doc.name) && doc.file instanceof Blob && !doc.fields.schema && !doc.edits && !isPending(doc) && !isProved(doc);

/** Lists of two or more pictures that are not proved alone, and lie side by side in a folder, in the order of their names. */
export function loosePhotos() {
  const runs = [[]];
  for (const doc of all().sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }))) {
    const run = runs.at(-1);
    if (!isLoose(doc)) runs.push([]);
    else if (run.length && folderOf(run[0]) !== folderOf(doc)) runs.push([doc]);
    else run.push(doc);
  }
  return runs.filter(({ length }) => length > 1 && length <= MOST_PAGES);
}

export function join(photos) {
  const pageNames = photos.map(({ name }) => name);
  add([{ name: `${pageNames[0]} and ${photos.length - 1} more`, file: photos.map(({ file }) => file), pageNames }], photos[0].fields);
  remove(...photos);
}

export function split(doc) {
  add(doc.pageNames.map((name, at) => ({ name, file: doc.file[at] })), doc.fields);
  remove(doc);
}
