// The buttons that save a result, which is converted without reading the document again.

import { exportResult } from "./api.js";
import { fill, h } from "./dom.js";

// A browser does not say when it has finished with a download's URL.
const KEEP_URL_MS = 60_000;

export function downloads({ file, answer, state }, isStatement) {
  const trouble = h("div.trouble", { role: "alert" });

  async function download(format, force = false) {
    fill(trouble);
    try {
      const content = format === "json" ? answer : await exportResult(answer, { format, force });
      save(content, `${file.name.replace(/(.)\.[^.]*$/, "$1")}.${format}`);
    } catch (error) {
      fill(trouble, h("p.note.bad", error.message));
    }
  }

  function offerForce() {
    const anyway = h("button.link", { onclick: () => download("ofx", true) }, "Download it anyway");
    fill(trouble, h("p.note", "An OFX file cannot say that these figures do not add up. ", anyway));
  }

  const button = (format) => {
    const onclick = format === "ofx" && state === "mismatch" ? offerForce : () => download(format);
    return h("button", { onclick }, format.toUpperCase());
  };
  const formats = isStatement ? ["json", "csv", "xlsx", "ofx"] : ["json"];
  return [h("div.downloads", { role: "group", "aria-label": "Download" }, formats.map(button)), trouble];
}

function save(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
