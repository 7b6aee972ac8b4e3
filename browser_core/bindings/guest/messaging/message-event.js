// https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface

import { defineEvent, Event, initializeEvent } from "../dom/event.js";
import { fireEvent } from "../dom/event-target.js";
import { include, requireArguments } from "../webidl/index.js";
import { deserialize } from "./structured-clone.js";

/** @param {Iterable<object>} ports */
const toPorts = (ports = []) => Object.freeze([...ports]);

export const MessageEvent = defineEvent("MessageEvent", Event, {
  data: null,
  lastEventId: "",
  origin: "",
  ports: toPorts,
  source: null,
});

include(MessageEvent.prototype, {
  /**
   * @param {string} type
   * @param {any[]} rest
   */
  initMessageEvent(type, ...rest) {
    requireArguments(arguments.length, 1);
    const [bubbles, cancelable, data = null, origin = "", lastEventId = "", source = null, ports] =
      rest;
    const members = { data, origin: `${origin}`, lastEventId: `${lastEventId}`, source };
    initializeEvent(this, type, bubbles, cancelable, { ...members, ports: toPorts(ports) });
  },
});

/**
 * @param {object} target
 * @param {string} serialized
 * @param {{ origin?: string, source?: object | null }} sender
 */
export function deliverMessage(target, serialized, sender = {}) {
  const { data, ports } = deserialize(serialized);
  fireEvent(target, "message", MessageEvent, { ...sender, data, ports });
}
