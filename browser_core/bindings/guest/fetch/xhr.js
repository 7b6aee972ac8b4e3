// https://xhr.spec.whatwg.org/

import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { isNode } from "../dom/wrappers.js";
import { realm } from "../kernel.js";
import { clearTimer, setTimer } from "../tasks.js";
import {
  defineConstants,
  expose,
  INTERNAL,
  interfaces,
  requireArguments,
  requireInternal,
} from "../webidl/index.js";
import { encodeUtf8 } from "../encoding/bytes.js";
import { fireProgress, PROGRESS_TYPES } from "./progress-event.js";
import { withUrlPart } from "../url/url-parts.js";
import { defaultContentType, extractBytes } from "./body.js";
import { sortAndCombine, toHeader } from "./headers.js";
import {
  FORBIDDEN_METHODS,
  fetchSynchronously,
  getHeader,
  normalizeMethod,
  resolveUrl,
  startFetch,
  TOKEN,
} from "./network.js";
import { Received } from "./xhr-response.js";

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE } = STATES;
const RESPONSE_TYPES = ["", "arraybuffer", "blob", "document", "json", "text"];

/**
 * @param {boolean} holds
 * @param {string} message
 */
function requireState(holds, message) {
  if (!holds) throw new DOMException(message, "InvalidStateError");
}

/** @param {any} body */
function extractPayload(body) {
  if (!isNode(body) || body.nodeType !== body.DOCUMENT_NODE) return extractBytes(body);
  const isHtml = body.contentType === "text/html";
  const markup = isHtml
    ? body.documentElement.outerHTML
    : new interfaces.XMLSerializer().serializeToString(body);
  return {
    bytes: encodeUtf8(markup),
    type: `${isHtml ? "text/html" : "application/xml"};charset=UTF-8`,
  };
}

class XMLHttpRequestEventTarget extends EventTarget {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
    super();
  }
}

class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #state = UNSENT;
  #request = {
    method: "",
    url: "",
    headers: /** @type {[string, string][]} */ ([]),
    isAsync: true,
  };
  /**
   * Set from `send` to the end.
   * @type {{ abort?: () => void, timer?: number } | null}
   */
  #exchange = null;
  /** @type {Received | null} */
  #received = null;
  #unreportedUpload = 0;
  #upload = new XMLHttpRequestUpload(INTERNAL);
  #timeout = 0;
  #withCredentials = false;
  #responseType = "";
  /** @type {string | null} */
  #overriddenType = null;

  constructor() {
    super(INTERNAL);
  }

  get readyState() {
    return this.#state;
  }

  /**
   * @param {string} method
   * @param {string} url
   * @param {[boolean?, string?, string?]} rest
   */
  open(method, url, ...rest) {
    requireArguments(arguments.length, 2);
    const name = normalizeMethod(method);
    if (!TOKEN.test(name))
      throw new DOMException(`'${name}' is not a valid method.`, "SyntaxError");
    if (FORBIDDEN_METHODS.test(name))
      throw new DOMException(`'${name}' is not allowed.`, "SecurityError");
    let href = resolveUrl(url)?.href;
    if (!href) throw new DOMException("Invalid URL", "SyntaxError");
    const [isAsync, username, password] = rest.length ? rest : [true];
    if (username != null) href = withUrlPart(href, "username", `${username}`).href;
    if (password != null) href = withUrlPart(href, "password", `${password}`).href;
    this.#stop();
    this.#received = null;
    // Chrome takes an undefined flag for false, but no page means that.
    this.#request = {
      method: name,
      url: href,
      headers: [],
      isAsync: isAsync === undefined || !!isAsync,
    };
    if (this.#state !== OPENED) this.#enter(OPENED);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setRequestHeader(name, value) {
    requireArguments(arguments.length, 2);
    this.#requireOpened();
    try {
      this.#request.headers.push(toHeader(name, value));
    } catch (error) {
      throw new DOMException(/** @type {Error} */ (error).message, "SyntaxError");
    }
  }

  get timeout() {
    return this.#timeout;
  }

  set timeout(value) {
    this.#timeout = value >>> 0;
    this.#startTimer();
  }

  get withCredentials() {
    return this.#withCredentials;
  }

  set withCredentials(value) {
    requireState(this.#state <= OPENED && !this.#exchange, "The request has been sent.");
    this.#withCredentials = !!value;
  }

  get upload() {
    return this.#upload;
  }

  send(body = null) {
    this.#requireOpened();
    const { method, url, headers, isAsync } = this.#request;
    const payload = body === null || ["GET", "HEAD"].includes(method) ? null : extractPayload(body);
    if (payload) defaultContentType(headers, payload.type);
    const credentials = this.#withCredentials ? "include" : "same-origin";
    /** @type {import("./network.js").Outgoing} */
    const request = { method, url, headers, mode: "cors", credentials, isXhr: true };
    if (!isAsync) return this.#sendSynchronously(request, payload?.bytes ?? null);
    this.#unreportedUpload = payload?.bytes.length ?? 0;
    this.#exchange = {};
    const exchange = this.#exchange;
    fireProgress(this, "loadstart");
    if (this.#unreportedUpload) fireProgress(this.#upload, "loadstart", 0, this.#unreportedUpload);
    if (this.#exchange !== exchange) return;
    exchange.abort = startFetch(request, payload?.bytes ?? null, {
      onResponse: (head) => this.#receiveHead(head),
      onChunk: (chunk) => this.#receiveChunk(chunk),
      onEnd: () => this.#finish(),
      onError: () => this.#fail("error"),
    });
    this.#startTimer();
  }

  /**
   * @param {import("./network.js").Outgoing} request
   * @param {Uint8Array | null} body
   */
  #sendSynchronously(request, body) {
    let outcome = "TimeoutError";
    /** @type {import("./network.js").Listener} */
    const listener = {
      onResponse: (head) => {
        this.#received = new Received(head, () => this.#overriddenType);
      },
      onChunk: (chunk) => this.#received?.append(chunk),
      onEnd() {
        outcome = "";
      },
      onError() {
        outcome = "NetworkError";
      },
    };
    if (!fetchSynchronously(request, body, listener, this.#timeout)) {
      outcome = "NetworkError";
      // The request may be the listener's check of a form, which must not go unchecked for our sake.
      if (realm.currentEvent?.type === "submit") realm.currentEvent.preventDefault();
    }
    if (!outcome) return this.#finish();
    this.#state = DONE;
    this.#received = null;
    throw new DOMException(`Failed to load '${request.url}'.`, outcome);
  }

  abort() {
    if (this.#exchange) this.#fail("abort");
    if (this.#state !== DONE) return;
    this.#state = UNSENT;
    this.#received = null;
  }

  get responseURL() {
    return this.#received?.head.url ?? "";
  }

  get status() {
    return this.#received?.head.status ?? 0;
  }

  get statusText() {
    return this.#received?.head.statusText ?? "";
  }

  /** @param {string} name */
  getResponseHeader(name) {
    requireArguments(arguments.length, 1);
    return getHeader(this.#received?.head.headers ?? [], `${name}`.toLowerCase());
  }

  getAllResponseHeaders() {
    const headers = sortAndCombine(this.#received?.head.headers ?? []);
    return headers.map(([name, value]) => `${name}: ${value}\r\n`).join("");
  }

  /** @param {string} mime */
  overrideMimeType(mime) {
    requireState(this.#state < LOADING, "The response is already being read.");
    this.#overriddenType = `${mime}`;
  }

  get responseType() {
    return this.#responseType;
  }

  set responseType(value) {
    requireState(this.#state < LOADING, "The response is already being read.");
    if (RESPONSE_TYPES.includes(`${value}`)) this.#responseType = `${value}`;
  }

  get response() {
    return this.#wants("text") ? (this.#received?.text ?? "") : this.#responseObject();
  }

  get responseText() {
    requireState(this.#wants("text"), "The responseType is neither '' nor 'text'.");
    return this.#received?.text ?? "";
  }

  get responseXML() {
    requireState(this.#wants("document"), "The responseType is neither '' nor 'document'.");
    return this.#responseObject();
  }

  /** @param {string} type */
  #wants(type) {
    return this.#responseType === "" || this.#responseType === type;
  }

  #responseObject() {
    return this.#state === DONE && this.#received
      ? this.#received.object(this.#responseType)
      : null;
  }

  #requireOpened() {
    requireState(this.#state === OPENED && !this.#exchange, "The object's state must be OPENED.");
  }

  /** @param {number} state */
  #enter(state) {
    this.#state = state;
    fireEvent(this, "readystatechange");
  }

  #startTimer() {
    const exchange = this.#exchange;
    if (!exchange) return;
    if (exchange.timer) clearTimer(exchange.timer);
    exchange.timer = this.#timeout && setTimer(() => this.#fail("timeout"), this.#timeout);
  }

  #stop() {
    this.#exchange?.abort?.();
    if (this.#exchange?.timer) clearTimer(this.#exchange.timer);
    this.#exchange = null;
  }

  /**
   * @param {string[]} types
   * @param {boolean} succeeded
   */
  #reportUpload(types, succeeded) {
    const length = this.#unreportedUpload;
    this.#unreportedUpload = 0;
    const sent = succeeded ? length : 0;
    if (length) for (const type of types) fireProgress(this.#upload, type, sent, sent);
  }

  /** @param {import("./network.js").Head} head */
  #receiveHead(head) {
    const exchange = this.#exchange;
    this.#reportUpload(["progress", "load", "loadend"], true);
    if (this.#exchange !== exchange) return;
    this.#received = new Received(head, () => this.#overriddenType);
    this.#enter(HEADERS_RECEIVED);
  }

  /** @param {Uint8Array} chunk */
  #receiveChunk(chunk) {
    const received = /** @type {Received} */ (this.#received);
    received.append(chunk);
    this.#enter(LOADING);
    if (this.#received === received)
      fireProgress(this, "progress", received.length, received.total);
  }

  /** https://xhr.spec.whatwg.org/#handle-response-end-of-body */
  #finish() {
    const received = /** @type {Received} */ (this.#received);
    const { length, total } = received;
    received.isComplete = true;
    this.#stop();
    this.#enter(DONE);
    for (const type of ["load", "loadend"]) fireProgress(this, type, length, total);
  }

  /**
   * https://xhr.spec.whatwg.org/#request-error-steps
   * @param {string} type
   */
  #fail(type) {
    this.#stop();
    this.#received = null;
    this.#enter(DONE);
    this.#reportUpload([type, "loadend"], false);
    for (const each of [type, "loadend"]) fireProgress(this, each);
  }
}

expose({ XMLHttpRequest, XMLHttpRequestEventTarget, XMLHttpRequestUpload });
defineConstants(XMLHttpRequest, STATES);
defineEventHandlers(XMLHttpRequestEventTarget.prototype, [...PROGRESS_TYPES, "timeout"]);
defineEventHandlers(XMLHttpRequest.prototype, ["readystatechange"]);
