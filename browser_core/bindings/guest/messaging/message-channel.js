// https://html.spec.whatwg.org/multipage/web-messaging.html#channel-messaging
//
// Two ports talk directly until one is transferred. From then on Python carries their messages.

import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget } from "../dom/event-target.js";
import { hooks, op } from "../kernel.js";
import { queueTask } from "../tasks.js";
import { expose, INTERNAL, include, requireArguments, requireInternal } from "../webidl/index.js";
import { deliverMessage } from "./message-event.js";
import { portSlot, ports, serialize, transferOption } from "./structured-clone.js";

/**
 * The ends in this realm that Python knows, by token.
 * @type {Map<string, End>}
 */
const exported = new Map();

class End {
  /** @type {End | null} */
  peer = null;
  token = "";
  detached = false;
  #started = false;
  /** @type {string[]} */
  #waiting = [];

  constructor() {
    this.port = new MessagePort(INTERNAL);
    portSlot.set(this.port, this);
  }

  /** @param {string} token */
  export(token) {
    this.peer = null;
    this.token = token;
    exported.set(token, this);
    return this;
  }

  /** @param {string} message */
  post(message) {
    if (this.peer) this.peer.receive(message);
    else if (this.token && !this.detached) op.postToPort(this.token, message);
  }

  /** @param {string} message */
  receive(message) {
    this.#waiting.push(message);
    if (this.#started) queueTask(this.#deliverNext);
  }

  start() {
    if (this.#started) return;
    this.#started = true;
    for (const _ of this.#waiting) queueTask(this.#deliverNext);
  }

  #deliverNext = () => {
    const message = this.#waiting.shift();
    if (message !== undefined) deliverMessage(this.port, message);
  };

  detach() {
    if (!this.token) {
      const [token, peerToken] = op.exportChannel();
      this.peer?.export(peerToken);
      this.export(token);
    }
    op.releasePort(this.token, this.#waiting);
    this.#retire();
    return this.token;
  }

  close() {
    if (this.token && !this.detached) op.closePort(this.token);
    if (this.peer) this.peer.peer = null;
    this.#retire();
  }

  #retire() {
    if (exported.get(this.token) === this) exported.delete(this.token);
    this.detached = true;
    this.peer = null;
    this.#waiting = [];
  }
}

const endOf = /** @type {(port: object) => End} */ (portSlot.get);

class MessagePort extends EventTarget {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
    super();
  }

  /** @param {unknown} message */
  postMessage(message, options = undefined) {
    requireArguments(arguments.length, 1);
    const transfer = transferOption(options);
    if (transfer.includes(this))
      throw new DOMException("A port cannot carry itself.", "DataCloneError");
    endOf(this).post(serialize(message, transfer));
  }

  start() {
    endOf(this).start();
  }

  close() {
    endOf(this).close();
  }
}

class MessageChannel {
  #first = new End();
  #second = new End();

  constructor() {
    this.#first.peer = this.#second;
    this.#second.peer = this.#first;
  }

  get port1() {
    return this.#first.port;
  }

  get port2() {
    return this.#second.port;
  }
}

ports.claim = (token) => {
  op.claimPort(token);
  return new End().export(token).port;
};
hooks.portMessage = (token, message) => void exported.get(token)?.receive(message);

expose({ MessageChannel, MessagePort });
defineEventHandlers(MessagePort.prototype, ["message", "messageerror"]);

// Setting this handler also starts the port.
const handler = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
include(MessagePort.prototype, {
  get onmessage() {
    return handler?.get?.call(this);
  },
  set onmessage(value) {
    handler?.set?.call(this, value);
    endOf(this).start();
  },
});
