// https://fetch.spec.whatwg.org/#request-class

import { dependentSignal } from "../dom/abort.js";
import { defineSlot } from "../slots.js";
import {
  expose,
  requireArguments,
  sameObject,
  toDictionary,
  toEnumeration,
} from "../webidl/index.js";
import { showMembers } from "../webidl/members.js";
import { extractBody, includeBody } from "./body.js";
import { createHeaders, toHeaderList } from "./headers.js";
import { FORBIDDEN_METHODS, normalizeMethod, resolveUrl, TOKEN } from "./network.js";

/**
 * @typedef {import("./network.js").Outgoing & Record<string, any> & {
 *   body: import("./body.js").Body | null }} RequestState
 */

/** @type {import("../slots.js").Slot<RequestState>} */
export const requestSlot = defineSlot("Request");

const DEFAULTS = {
  method: "GET",
  mode: "cors",
  credentials: "same-origin",
  cache: "default",
  redirect: "follow",
  referrer: "about:client",
  referrerPolicy: "",
  integrity: "",
  keepalive: false,
  destination: "",
  duplex: "half",
  isHistoryNavigation: false,
  isReloadNavigation: false,
};
const ENUMERATIONS = {
  cache: ["default", "no-store", "reload", "no-cache", "force-cache", "only-if-cached"],
  credentials: ["omit", "same-origin", "include"],
  duplex: ["half"],
  mode: ["same-origin", "no-cors", "cors"],
  priority: ["high", "low", "auto"],
  redirect: ["follow", "error", "manual"],
  referrerPolicy: [
    "",
    "no-referrer",
    "no-referrer-when-downgrade",
    "origin",
    "origin-when-cross-origin",
    "same-origin",
    "strict-origin",
    "strict-origin-when-cross-origin",
    "unsafe-url",
  ],
};

/** @param {unknown} input */
function toUrl(input) {
  const url = resolveUrl(input);
  if (!url) throw new TypeError(`Failed to parse URL from ${input}`);
  if (url.username || url.password)
    throw new TypeError("A request's URL may not hold credentials.");
  return url.href;
}

/**
 * @param {unknown} given
 * @param {string} mode
 */
function toMethod(given, mode) {
  const method = normalizeMethod(given);
  const isAllowed = mode !== "no-cors" || ["GET", "HEAD", "POST"].includes(method);
  if (!TOKEN.test(method) || FORBIDDEN_METHODS.test(method) || !isAllowed) {
    throw new TypeError(`The method '${method}' is not allowed.`);
  }
  return method;
}

/**
 * https://fetch.spec.whatwg.org/#dom-request
 * @param {unknown} input
 * @param {unknown} options
 */
export function buildRequest(input, options) {
  const init = toDictionary(options);
  const original = requestSlot.find(input);
  const request = /** @type {RequestState} */ ({
    ...(original ?? { ...DEFAULTS, url: toUrl(input) }),
  });
  for (const [name, values] of Object.entries(ENUMERATIONS)) {
    if (init[name] !== undefined) request[name] = toEnumeration(init[name], values);
  }
  if (request.cache === "only-if-cached" && request.mode !== "same-origin") {
    throw new TypeError("'only-if-cached' can be set only with the 'same-origin' mode.");
  }
  const { body = null, headers, integrity, keepalive, method, referrer, signal } = init;
  if (integrity !== undefined) request.integrity = `${integrity}`;
  if (keepalive !== undefined) request.keepalive = !!keepalive;
  if (referrer !== undefined) request.referrer = `${referrer}` && toUrl(referrer);
  request.method = toMethod(method === undefined ? request.method : method, request.mode);
  request.headers = headers === undefined ? [...(original?.headers ?? [])] : toHeaderList(headers);
  const followed = signal === undefined ? original?.signal : signal;
  request.signal = dependentSignal(followed ? [followed] : []);
  if ((body !== null || original?.body) && ["GET", "HEAD"].includes(request.method)) {
    throw new TypeError("Request with GET/HEAD method cannot have body.");
  }
  request.body =
    body === null ? (original?.body?.take() ?? null) : extractBody(body, request.headers);
  if (body !== null && !request.body?.bytes && init.duplex === undefined) {
    throw new TypeError("The duplex member must be given for a request with a streaming body.");
  }
  return request;
}

class Request {
  /** @param {unknown} input */
  constructor(input, init = undefined) {
    requireArguments(arguments.length, 1);
    requestSlot.set(this, buildRequest(input, init));
  }

  get headers() {
    return sameObject(this, "headers", () => createHeaders(requestSlot.get(this).headers));
  }

  clone() {
    const state = requestSlot.get(this);
    const copy = Object.create(Request.prototype);
    requestSlot.set(copy, {
      ...state,
      headers: [...state.headers],
      body: state.body?.clone() ?? null,
      signal: dependentSignal([state.signal]),
    });
    return copy;
  }
}

expose({ Request });
showMembers(Request.prototype, requestSlot.get, ["url", "signal", ...Object.keys(DEFAULTS)]);
includeBody(Request.prototype, requestSlot.get);
