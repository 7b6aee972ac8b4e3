// The guest's end of a fetch, for `fetch`, XMLHttpRequest, EventSource and beacons.

import { engine, hooks, op } from "../kernel.js";
import { toByteString, toUSVString } from "../webidl/strings.js";
import { parseUrl } from "../url/url-parts.js";

/** @typedef {[string, string][]} HeaderList Names are in lower case. */

/**
 * @typedef {object} Outgoing
 * @property {string} url
 * @property {string} method
 * @property {HeaderList} headers
 * @property {"same-origin" | "no-cors" | "cors"} mode
 * @property {"omit" | "same-origin" | "include"} credentials
 * @property {"follow" | "error" | "manual"} [redirect]
 * @property {any} [cache]
 * @property {string} [referrerPolicy]
 * @property {boolean} [keepalive]
 * @property {string} [integrity]
 * @property {boolean} [isXhr]
 */

/**
 * @typedef {object} Head A response without its body, as far as the page may see it.
 * @property {string} type
 * @property {string} url
 * @property {number} status
 * @property {string} statusText
 * @property {boolean} redirected
 * @property {HeaderList} headers
 */

/**
 * @typedef {object} Listener
 * @property {(head: Head) => void} [onResponse]
 * @property {(chunk: Uint8Array) => void} [onChunk]
 * @property {() => void} [onEnd]
 * @property {() => void} [onError]
 */

export const TOKEN = /^[!#$%&'*+.^_`|~\w-]+$/;
const STANDARD_METHODS = /^(?:delete|get|head|options|post|put)$/i;
export const FORBIDDEN_METHODS = /^(?:connect|trace|track)$/i;

/** @type {Map<number, Listener>} */
const listeners = new Map();

/** @param {number} id */
function take(id) {
  const listener = listeners.get(id);
  listeners.delete(id);
  return listener;
}

hooks.fetchResponse = (id, head) => void listeners.get(id)?.onResponse?.(head);
hooks.fetchChunk = (id, chunk) => void listeners.get(id)?.onChunk?.(new Uint8Array(chunk));
hooks.fetchEnd = (id) => void take(id)?.onEnd?.();
hooks.fetchError = (id) => void take(id)?.onError?.();

/**
 * @param {Outgoing} request
 * @param {Uint8Array | null} body
 * @param {Listener} listener
 * @returns {() => void} Aborts the fetch, of which the listener then hears no more.
 */
export function startFetch(request, body, listener) {
  const id = begin(request, body, listener);
  return () => abort(id);
}

/**
 * The listener hears all before this returns, or else the fetch is aborted.
 * @param {Outgoing} request
 * @param {Uint8Array | null} body
 * @param {Listener} listener
 * @param {number} timeoutMs Zero for none.
 * @returns {boolean} Whether the script was able to wait.
 */
export function fetchSynchronously(request, body, listener, timeoutMs) {
  const id = begin(request, body, listener);
  const waits = op.beginWaiting(id, timeoutMs);
  if (waits) {
    engine.suspend();
    op.endWaiting(id);
  }
  abort(id);
  return waits;
}

/** @param {number} id */
function abort(id) {
  if (listeners.delete(id)) op.abortFetch(id);
}

/** @type {(request: Outgoing, body: Uint8Array | null, listener: Listener) => number} */
function begin(request, body, listener) {
  const { url, method, headers, mode, credentials } = request;
  const {
    redirect = "follow",
    cache = "default",
    referrerPolicy = "",
    keepalive = false,
    integrity = "",
  } = request;
  const id = op.startFetch(
    url,
    method,
    headers,
    body,
    mode,
    credentials,
    redirect,
    cache,
    referrerPolicy,
    keepalive,
    integrity,
    request.isXhr ?? false,
  );
  listeners.set(id, listener);
  return id;
}

/** @param {unknown} url */
export function resolveUrl(url) {
  return parseUrl(toUSVString(url), op.apiBaseUrl());
}

/**
 * https://fetch.spec.whatwg.org/#concept-method-normalize
 * @param {unknown} method
 */
export function normalizeMethod(method) {
  const name = toByteString(method);
  return STANDARD_METHODS.test(name) ? name.toUpperCase() : name;
}

/**
 * @param {HeaderList} headers
 * @param {string} name
 */
export function getHeader(headers, name) {
  const found = headers.filter((header) => header[0] === name);
  return found.length ? found.map((header) => header[1]).join(", ") : null;
}
