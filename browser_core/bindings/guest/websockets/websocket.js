// https://websockets.spec.whatwg.org/

import { defineEvent, Event } from "../dom/event.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { concatenate, decodeBytes, encodeUtf8, viewBytes } from "../encoding/bytes.js";
import { resolveUrl } from "../fetch/network.js";
import { blobSlot, createBlob } from "../file-api/blob.js";
import { hooks, op } from "../kernel.js";
import { MessageEvent } from "../messaging/message-event.js";
import { defineSlot } from "../slots.js";
import { queueTask } from "../tasks.js";
import {
  defineConstants,
  expose,
  isObject,
  requireArguments,
  toDOMString,
  toSequence,
} from "../webidl/index.js";
import { showMembers } from "../webidl/members.js";

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const { CONNECTING, OPEN, CLOSING, CLOSED } = STATES;
/** The first byte of a frame: see `net/sockets.py`. */
const [TEXT, BINARY, CLOSE] = [1, 2, 8];
const [NORMAL, NO_CODE, ABNORMAL] = [1000, 1005, 1006];
const MAX_REASON_BYTES = 123;

const CloseEvent = defineEvent("CloseEvent", Event, { code: 0, reason: "", wasClean: false });

/** @type {import("../slots.js").Slot<Connection>} */
const connectionSlot = defineSlot("WebSocket");

/** @type {Map<number, Connection>} */
const connections = new Map();

hooks.socketOpened = (id, protocol) => connections.get(id)?.open(protocol);
hooks.socketFrame = (id, frame) => connections.get(id)?.receive(new Uint8Array(frame));
hooks.socketFailed = (id) => connections.get(id)?.fail();

class Connection {
  readyState = CONNECTING;
  bufferedAmount = 0;
  binaryType = "blob";
  protocol = "";
  extensions = "";

  /**
   * @param {object} handle
   * @param {import("../url/url-parts.js").UrlParts} url
   * @param {string[]} protocols
   */
  constructor(handle, url, protocols) {
    this.handle = handle;
    this.url = url.href.replace(/^http/, "ws");
    this.origin = url.origin.replace(/^http/, "ws");
    this.id = op.openSocket(this.url, protocols);
    connections.set(this.id, this);
  }

  /** @param {string} protocol */
  open(protocol) {
    this.readyState = OPEN;
    this.protocol = protocol;
    fireEvent(this.handle, "open");
  }

  /** @param {Uint8Array} frame */
  receive(frame) {
    const payload = frame.subarray(1);
    if (frame[0] === CLOSE) {
      const code = payload.length ? (payload[0] << 8) | payload[1] : NO_CODE;
      this.#end({ code, reason: decodeBytes(payload.subarray(2)), wasClean: true });
    } else if (this.readyState === OPEN) {
      const data = frame[0] === TEXT ? decodeBytes(payload) : this.#binary(payload);
      fireEvent(this.handle, "message", MessageEvent, { data, origin: this.origin });
    }
  }

  /** @param {Uint8Array} bytes */
  #binary(bytes) {
    return this.binaryType === "blob" ? createBlob({ bytes, type: "" }) : bytes.slice().buffer;
  }

  /** @type {(kind: number, payload: Uint8Array) => void} */
  send(kind, payload) {
    if (this.readyState === CONNECTING) {
      throw new DOMException("The WebSocket is still connecting.", "InvalidStateError");
    }
    const { length } = payload;
    this.bufferedAmount += length;
    if (this.readyState !== OPEN) return;
    op.sendFrame(this.id, concatenate([Uint8Array.of(kind), payload]));
    queueTask(() => (this.bufferedAmount -= length));
  }

  /** @param {Uint8Array} frame */
  close(frame) {
    if (this.readyState === OPEN) {
      op.sendFrame(this.id, frame);
    } else if (this.readyState === CONNECTING) {
      op.abortFetch(this.id);
      queueTask(() => this.fail());
    }
    this.readyState = Math.max(this.readyState, CLOSING);
  }

  fail() {
    this.readyState = CLOSED;
    fireEvent(this.handle, "error");
    this.#end({ code: ABNORMAL });
  }

  /** @param {Record<string, unknown>} init */
  #end(init) {
    this.readyState = CLOSED;
    connections.delete(this.id);
    fireEvent(this.handle, "close", CloseEvent, init);
  }
}

class WebSocket extends EventTarget {
  /**
   * @param {unknown} url
   * @param {any} protocols
   */
  constructor(url, protocols = []) {
    requireArguments(arguments.length, 1);
    super();
    const parsed = resolveUrl(url);
    const isList = isObject(protocols) && protocols[Symbol.iterator];
    const names = isList ? toSequence(protocols, toDOMString) : [`${protocols}`];
    if (!parsed) throw new DOMException(`The URL '${url}' is not valid.`, "SyntaxError");
    connectionSlot.set(this, new Connection(this, parsed, names));
  }

  get binaryType() {
    return connectionSlot.get(this).binaryType;
  }

  set binaryType(value) {
    const type = `${value}`;
    if (type === "blob" || type === "arraybuffer") connectionSlot.get(this).binaryType = type;
  }

  /** @param {unknown} data */
  send(data) {
    requireArguments(arguments.length, 1);
    const bytes = blobSlot.find(data)?.bytes ?? viewBytes(data);
    connectionSlot.get(this).send(bytes ? BINARY : TEXT, bytes ?? encodeUtf8(`${data}`));
  }

  close(given = /** @type {any} */ (undefined), reason = "") {
    const [code, text] = [
      given === undefined ? NORMAL : Math.round(given),
      encodeUtf8(`${reason}`),
    ];
    if (code !== NORMAL && !(code >= 3000 && code <= 4999)) {
      throw new DOMException("The code must be 1000, or from 3000 to 4999.", "InvalidAccessError");
    }
    if (text.length > MAX_REASON_BYTES) {
      throw new DOMException(`The reason is over ${MAX_REASON_BYTES} bytes.`, "SyntaxError");
    }
    const status = given === undefined && !text.length ? [] : [code >> 8, code, ...text];
    connectionSlot.get(this).close(Uint8Array.of(CLOSE, ...status));
  }
}

expose({ WebSocket });
defineConstants(WebSocket, STATES);
defineEventHandlers(WebSocket.prototype, ["open", "message", "error", "close"]);
showMembers(WebSocket.prototype, connectionSlot.get, [
  "url",
  "readyState",
  "bufferedAmount",
  "extensions",
  "protocol",
]);
