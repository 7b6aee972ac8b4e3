// https://html.spec.whatwg.org/multipage/server-sent-events.html

import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { setTimer } from "../tasks.js";
import { defineConstants, expose, requireArguments, toDictionary } from "../webidl/index.js";
import { mimeTypeOf } from "../file-api/blob.js";
import { encodeUtf8, IncrementalDecoder, isomorphicDecode } from "../encoding/bytes.js";
import { MessageEvent } from "../messaging/message-event.js";
import { parseUrl } from "../url/url-parts.js";
import { getHeader, resolveUrl, startFetch } from "./network.js";

const STATES = { CONNECTING: 0, OPEN: 1, CLOSED: 2 };
const { CONNECTING, OPEN, CLOSED } = STATES;
const DEFAULT_RETRY_MS = 3000;

/** https://html.spec.whatwg.org/multipage/server-sent-events.html#event-stream-interpretation */
class EventStreamParser {
  #decoder = new IncrementalDecoder();
  #line = "";
  #afterCarriageReturn = false;
  #type = "";
  /** @type {string[]} */
  #data = [];
  #id;

  /** @param {{ lastEventId: string, retryMs: number }} connection */
  constructor(connection) {
    this.connection = connection;
    this.#id = connection.lastEventId;
  }

  /** @param {Uint8Array} chunk */
  *events(chunk) {
    const text = this.#decoder.decode(chunk, false);
    const lines = (this.#afterCarriageReturn ? text.replace(/^\n/, "") : text).split(/\r\n?|\n/);
    if (text) this.#afterCarriageReturn = text.endsWith("\r");
    lines[0] = this.#line + lines[0];
    this.#line = lines.pop() ?? "";
    for (const line of lines) {
      if (line) {
        this.#readField(line);
        continue;
      }
      this.connection.lastEventId = this.#id;
      if (this.#data.length) yield { type: this.#type || "message", data: this.#data.join("\n") };
      this.#type = "";
      this.#data = [];
    }
  }

  /** @param {string} line */
  #readField(line) {
    const [name] = line.split(":", 1);
    const value = line.slice(name.length + 1).replace(/^ /, "");
    if (name === "event") this.#type = value;
    else if (name === "data") this.#data.push(value);
    else if (name === "id" && !value.includes("\0")) this.#id = value;
    else if (name === "retry" && /^\d+$/.test(value)) this.connection.retryMs = Number(value);
  }
}

class EventSource extends EventTarget {
  #url;
  #withCredentials;
  #state = CONNECTING;
  #connection = { lastEventId: "", retryMs: DEFAULT_RETRY_MS };
  /** @type {(() => void) | undefined} */
  #abort;

  /** @param {string} url */
  constructor(url, init = undefined) {
    requireArguments(arguments.length, 1);
    super();
    const parsed = resolveUrl(url);
    if (!parsed) throw new DOMException(`Cannot open an EventSource to '${url}'.`, "SyntaxError");
    this.#url = parsed.href;
    this.#withCredentials = !!toDictionary(init).withCredentials;
    this.#connect();
  }

  get url() {
    return this.#url;
  }

  get withCredentials() {
    return this.#withCredentials;
  }

  get readyState() {
    return this.#state;
  }

  close() {
    this.#state = CLOSED;
    this.#abort?.();
  }

  #connect() {
    if (this.#state === CLOSED) return;
    const connection = this.#connection;
    const parser = new EventStreamParser(connection);
    /** @type {import("./network.js").Outgoing} */
    const request = {
      url: this.#url,
      method: "GET",
      cache: "no-store",
      mode: "cors",
      credentials: this.#withCredentials ? "include" : "same-origin",
      headers: [["accept", "text/event-stream"]],
    };
    const lastId = isomorphicDecode(encodeUtf8(connection.lastEventId));
    if (lastId) request.headers.push(["last-event-id", lastId]);
    let origin = "";
    this.#abort = startFetch(request, null, {
      onResponse: ({ status, headers, url }) => {
        const { essence } = mimeTypeOf(getHeader(headers, "content-type"));
        origin = parseUrl(url)?.origin ?? "null";
        this.#state = status === 200 && essence === "text/event-stream" ? OPEN : CLOSED;
        if (this.#state === CLOSED) this.#abort?.();
        fireEvent(this, this.#state === OPEN ? "open" : "error");
      },
      onChunk: (chunk) => {
        for (const { type, data } of parser.events(chunk)) {
          if (this.#state === CLOSED) return;
          fireEvent(this, type, MessageEvent, {
            data,
            origin,
            lastEventId: connection.lastEventId,
          });
        }
      },
      onEnd: () => this.#reconnect(),
      onError: () => this.#reconnect(),
    });
  }

  #reconnect() {
    this.#state = CONNECTING;
    fireEvent(this, "error");
    // A stream that ends at once and asks for no delay must not keep an action from ending.
    setTimer(() => this.#connect(), Math.max(this.#connection.retryMs, 100));
  }
}

expose({ EventSource });
defineConstants(EventSource, STATES);
defineEventHandlers(EventSource.prototype, ["open", "message", "error"]);
