// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts

import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget } from "../dom/event-target.js";
import { hooks, op } from "../kernel.js";
import { queueTask } from "../tasks.js";
import { expose, requireArguments } from "../webidl/index.js";
import { deliverMessage } from "./message-event.js";
import { serialize } from "./structured-clone.js";

/**
 * This realm's open channels, with their names.
 * @type {Map<BroadcastChannel, string>}
 */
const open = new Map();

/**
 * @param {string} name
 * @param {string} message
 * @param {string} origin
 * @param {BroadcastChannel} [sender]
 */
function broadcast(name, message, origin, sender) {
  for (const [channel, channelName] of open) {
    if (channelName !== name || channel === sender) continue;
    queueTask(() => open.has(channel) && deliverMessage(channel, message, { origin }));
  }
}

class BroadcastChannel extends EventTarget {
  #name;

  /** @param {string} name */
  constructor(name) {
    requireArguments(arguments.length, 1);
    super();
    this.#name = `${name}`;
    open.set(this, this.#name);
  }

  get name() {
    return this.#name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    requireArguments(arguments.length, 1);
    if (!open.has(this)) throw new DOMException("The channel is closed.", "InvalidStateError");
    const serialized = serialize(message);
    broadcast(this.#name, serialized, op.broadcastMessage(this.#name, serialized), this);
  }

  close() {
    open.delete(this);
  }
}

hooks.broadcastMessage = broadcast;

expose({ BroadcastChannel });
defineEventHandlers(BroadcastChannel.prototype, ["message", "messageerror"]);
