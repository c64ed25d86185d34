// The service's routes. Their paths are relative, so that the page works behind a proxy that adds a prefix.

import { currentKey, replaceKey } from "./key.js";

const STATUS_PATIENCE_MS = 8000;
const RETRY_MS = 2000;
// A browser logs each error status as a fault, even one that the page expects, such as that of a locked file.
const QUIET_ERRORS = { Prefer: "status-in-header" };

export class ServiceError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function getStatus() {
  const answer = await send("status", () => ({ signal: AbortSignal.timeout(STATUS_PATIENCE_MS) }));
  return JSON.parse(await answer.text());
}

/** Whose key this is. It is asked until the service answers. */
export async function getCaller() {
  for (;; await pause(RETRY_MS)) {
    const answer = await send("v1/caller", () => ({})).catch(() => null);
    if (answer) return JSON.parse(await answer.text());
  }
}

/** A ZIP's `files`, each a `name` with its `file` or its `error`, and the names that are `ignored`. Null for a document. */
export async function unpack(file, password, signal) {
  const answer = await post("v1/unpack", formOf(file, { password }), signal);
  if (!answer.size) return null;
  const parts = await new Response(answer).formData();
  const { files, ignored } = JSON.parse(parts.get("listing"));
  return { files: files.map((each, at) => ({ ...each, file: parts.get(at) })), ignored };
}

export const combine = (body, fields, signal) => post(`v1/combine?${new URLSearchParams(fields)}`, body, signal);
export const extract = (file, fields, signal) => post("v1/extract", formOf(file, fields), signal);
export const preview = (file, fields, signal) => exchange("v1/preview", () => ({ method: "POST", body: formOf(file, fields), signal }));
export const exportResult = (result, fields) => post(`v1/export?${new URLSearchParams(fields)}`, result);

export async function verify(result) {
  return JSON.parse(await (await post("v1/verify", new Blob([JSON.stringify(result)], { type: "application/json" }))).text());
}

/** It is sent once, even as the tab closes. If it is lost, the kept file expires by itself. */
export function releasePreview(id) {
  fetch(`v1/preview/${id}`, { method: "DELETE", keepalive: true, headers: headersFor(currentKey()) }).catch(() => {});
}

const headersFor = (key) => ({ ...QUIET_ERRORS, ...(key && { Authorization: `Bearer ${key}` }) });
const send = async (path, options) => (await exchange(path, options)).body;
const post = (path, body, signal) => send(path, () => ({ method: "POST", body, signal }));

function formOf(file, fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.append(name, value);
  // Several files are the pages of one document.
  for (const page of [file ?? []].flat()) form.append("file", page);
  return form;
}

/** The answer's `headers` and its `body` as a Blob, after waiting for a key or a place in the queue. `options` is called for each attempt. */
async function exchange(path, options) {
  for (;;) {
    const key = currentKey();
    let response, body;
    try {
      response = await fetch(path, { ...options(), headers: headersFor(key) });
      body = await response.blob();
      // A Blob's own type has lost its parameters, such as the boundary of a form.
      if (body.type === "multipart/form-data") body = body.slice(0, body.size, response.headers.get("Content-Type"));
    } catch {
      throw new ServiceError("unreachable", "The service did not answer, or the file could not be read.");
    }
    const status = Number(response.headers.get("X-Status") ?? response.status);
    if (status < 300) return { body, headers: response.headers };
    if (status === 401) await replaceKey(key);
    else if (status === 429) await pause(1000 * (Number(response.headers.get("Retry-After")) || 1));
    else throw await refusal(status, body);
  }
}

async function refusal(status, body) {
  try {
    const { code, message } = JSON.parse(await body.text()).error;
    return new ServiceError(code, message);
  } catch {
    return new ServiceError("unreachable", `A proxy answered with HTTP status ${status}.`);
  }
}
