// https://encoding.spec.whatwg.org/#api

import { service } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { expose, requireArguments, toDictionary } from "../webidl/index.js";
import { encodeUtf8, IncrementalDecoder, requireBytes } from "./bytes.js";
import { showMembers } from "../webidl/members.js";

/** @type {import("../slots.js").Slot<IncrementalDecoder>} */
const decoderSlot = defineSlot("TextDecoder");

/** https://encoding.spec.whatwg.org/#textdecodercommon @param {object} prototype */
export function includeDecoderCommon(prototype) {
  showMembers(prototype, decoderSlot.get, ["encoding", "fatal", "ignoreBOM"]);
}

/**
 * @param {object} owner
 * @param {unknown} label
 * @param {unknown} options
 */
export function setUpDecoder(owner, label, options) {
  const encoding = service.encodingName(`${label}`);
  if (!encoding) throw new RangeError(`The encoding label provided ('${label}') is invalid.`);
  const { fatal, ignoreBOM } = toDictionary(options);
  const decoder = new IncrementalDecoder(encoding, !!fatal, !!ignoreBOM);
  decoderSlot.set(owner, decoder);
  return decoder;
}

class TextDecoder {
  constructor(label = "utf-8", options = {}) {
    setUpDecoder(this, label, options);
  }

  decode(input = new Uint8Array(), options = {}) {
    return decoderSlot.get(this).decode(requireBytes(input), !toDictionary(options).stream);
  }
}

class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(input = "") {
    return encodeUtf8(`${input}`);
  }

  /**
   * @param {string} source
   * @param {Uint8Array} destination
   */
  encodeInto(source, destination) {
    requireArguments(arguments.length, 2);
    const text = `${source}`;
    const room = requireBytes(destination).length;
    const bytes = encodeUtf8(text.slice(0, room + 1));
    let written = Math.min(room, bytes.length);
    while ((bytes[written] & 0xc0) === 0x80) written--;
    destination.set(bytes.subarray(0, written));
    if (written === bytes.length) return { read: text.length, written };
    let read = 0;
    for (const byte of bytes.subarray(0, written)) {
      if ((byte & 0xc0) !== 0x80) read += byte >= 0xf0 ? 2 : 1;
    }
    return { read, written };
  }
}

expose({ TextDecoder, TextEncoder });
includeDecoderCommon(TextDecoder.prototype);
