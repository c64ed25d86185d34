// The batch as a whole.

import { h } from "./dom.js";

export const batchView = () => h("section.interlude", h("h2", "The batch"));
