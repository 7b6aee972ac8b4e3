// https://fetch.spec.whatwg.org/#response-class

import { defineSlot } from "../slots.js";
import { expose, requireArguments, sameObject, toDictionary } from "../webidl/index.js";
import { encodeUtf8 } from "../encoding/bytes.js";
import { showMembers } from "../webidl/members.js";
import { toByteString } from "../webidl/strings.js";
import { defaultContentType, extractBody, includeBody } from "./body.js";
import { createHeaders, toHeaderList } from "./headers.js";
import { resolveUrl } from "./network.js";

/**
 * @typedef {import("./network.js").Head & {
 *   body: import("./body.js").Body | null, immutable: boolean }} ResponseState
 */

/** @type {import("../slots.js").Slot<ResponseState>} */
export const responseSlot = defineSlot("Response");

export const NULL_BODY_STATUSES = [101, 103, 204, 205, 304];
const { stringify } = JSON;

/**
 * https://fetch.spec.whatwg.org/#initialize-a-response
 * @param {unknown} body
 * @param {unknown} options
 * @returns {ResponseState}
 */
function buildResponse(body, options) {
  const init = toDictionary(options);
  const status = init.status === undefined ? 200 : init.status & 0xffff;
  if (status < 200 || status > 599) throw new RangeError(`The status ${status} is out of range.`);
  if (body !== null && NULL_BODY_STATUSES.includes(status)) {
    throw new TypeError(`A response with status ${status} cannot have a body.`);
  }
  const statusText = init.statusText === undefined ? "" : toByteString(init.statusText);
  if (/[\n\r]/.test(statusText)) throw new TypeError("The statusText is not valid.");
  const headers = toHeaderList(init.headers);
  return {
    type: "default",
    url: "",
    redirected: false,
    immutable: false,
    status,
    statusText,
    headers,
    body: body === null ? null : extractBody(body, headers),
  };
}

class Response {
  constructor(body = null, init = undefined) {
    responseSlot.set(this, buildResponse(body, init));
  }

  static error() {
    return createResponse({
      ...buildResponse(null, {}),
      type: "error",
      status: 0,
      immutable: true,
    });
  }

  /** @param {string} url */
  static redirect(url, status = 302) {
    requireArguments(arguments.length, 1);
    const location = resolveUrl(url)?.href;
    if (!location) throw new TypeError(`Failed to parse URL from ${url}`);
    if (![301, 302, 303, 307, 308].includes(+status)) throw new RangeError("Invalid status code");
    const state = buildResponse(null, { status, headers: { location } });
    return createResponse({ ...state, immutable: true });
  }

  /** @param {unknown} data */
  static json(data, init = undefined) {
    const text = stringify(data);
    if (text === undefined) throw new TypeError("The data is not JSON serializable.");
    const state = buildResponse(encodeUtf8(text), init);
    defaultContentType(state.headers, "application/json");
    return createResponse(state);
  }

  get ok() {
    const { status } = responseSlot.get(this);
    return status >= 200 && status < 300;
  }

  get headers() {
    const { headers, immutable } = responseSlot.get(this);
    return sameObject(this, "headers", () => createHeaders(headers, immutable));
  }

  clone() {
    const state = responseSlot.get(this);
    const body = state.body?.clone() ?? null;
    return createResponse({ ...state, headers: [...state.headers], body });
  }
}

/**
 * @param {ResponseState} state
 * @returns {Response}
 */
export function createResponse(state) {
  const response = Object.create(Response.prototype);
  responseSlot.set(response, state);
  return response;
}

expose({ Response });
showMembers(Response.prototype, responseSlot.get, [
  "type",
  "url",
  "redirected",
  "status",
  "statusText",
]);
includeBody(Response.prototype, responseSlot.get);
