// The files of a drop or of a file chooser, each as a `name` with its `file`. A file in a folder is named by its path.

// Hidden files, and what macOS, Windows and Office keep for themselves.
const LITTER = /(^|\/)(\.|~\$|__MACOSX\/|(thumbs\.db|desktop\.ini)$)/i;

/** A file that was picked by itself is always tried. */
export const isLitter = ({ name }) => name.includes("/") && LITTER.test(name.slice(name.indexOf("/")));

export const chosenFiles = (input) => byName([...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));

/** It must be called while the drop's event lasts. */
export async function droppedFiles({ items }) {
  const found = [...items].filter(({ kind }) => kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : { name: file.name, file };
  });
  return byName((await Promise.all(found)).flat());
}

async function filesUnder(entry) {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return [{ name, file: await new Promise((...settle) => entry.file(...settle)) }];
    const [reader, files] = [entry.createReader(), []];
    // A folder is listed a hundred entries at a time.
    for (let some; (some = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
      files.push(...(await Promise.all(some.map(filesUnder))).flat());
    }
    return files;
  } catch (error) {
    return [{ name, error: { code: "unreadable_document", message: `The browser could not open it. ${error.message}` } }];
  }
}

/** Files from folders come in no order, so they are sorted. Others stay as they were picked. */
function byName(files) {
  if (!files.some(({ name }) => name.includes("/"))) return files;
  return files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
}
