// Asks the service for a document's pages. The file is sent once, and the service keeps it while it is on the screen.

import { preview, releasePreview } from "./api.js";

// The service erases a file after ten minutes without use.
const KEPT_MS = 9 * 60_000;

/** Returns a function from a preview's fields to its `{body, headers}`. Without `keep`, one answer is all that is needed. */
export function previews(doc, keep, signal) {
  let [kept, usedAt, latest] = [null, 0, Promise.resolve()];
  const release = () => {
    if (kept) releasePreview(kept);
    kept = null;
  };
  signal.addEventListener("abort", release);
  addEventListener("pagehide", release, { signal });

  async function ask(fields) {
    if (Date.now() - usedAt > KEPT_MS) release();
    const document = kept ? { kept } : { keep };
    try {
      const answer = await preview(kept ? null : doc.file, { ...fields, ...document, password: doc.fields.password }, signal);
      [kept, usedAt] = [answer.headers.get("X-Preview-Id"), Date.now()];
      return answer;
    } catch (error) {
      // After a restart, or where other files needed the room.
      if (!kept || error.code !== "not_found") throw error;
      kept = null;
      return ask(fields);
    }
  }
  // One by one, so that a second request has the id from the first.
  return (fields) => (latest = latest.catch(() => {}).then(() => ask(fields)));
}
