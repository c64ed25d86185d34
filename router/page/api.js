// The service's routes. Their paths are relative, so that the page works behind a proxy that adds a prefix.

import { currentKey, replaceKey } from "./key.js";

const STATUS_PATIENCE_MS = 8000;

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

export const extract = (file, fields, signal) => post("v1/extract", formOf(file, fields), signal);
export const preview = (file, fields, signal) => post("v1/preview", formOf(file, fields), signal);
export const exportResult = (result, fields) => post(`v1/export?${new URLSearchParams(fields)}`, result);

const post = (path, body, signal) => send(path, () => ({ method: "POST", body, signal }));

function formOf(file, fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.append(name, value);
  form.append("file", file);
  return form;
}

/** The answer as a Blob, after waiting for a key or a place in the queue. `options` is called for each attempt. */
async function send(path, options) {
  for (;;) {
    const key = currentKey();
    let response, body;
    try {
      response = await fetch(path, { ...options(), headers: key ? { Authorization: `Bearer ${key}` } : {} });
      body = await response.blob();
    } catch {
      throw new ServiceError("unreachable", "The service did not answer, or the file could not be read.");
    }
    if (response.ok) return body;
    if (response.status === 401) await replaceKey(key);
    else if (response.status === 429) await pause(1000 * (Number(response.headers.get("Retry-After")) || 1));
    else throw await refusal(response.status, body);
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
