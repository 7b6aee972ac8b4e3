// Text and bytes. https://encoding.spec.whatwg.org/

const LONGEST_PARTIAL_SEQUENCE = 3;
const MAX_RANDOM_BYTES = 65536;

/** @param {string} text */
export function encodeUtf8(text) {
  return new TextEncoder().encode(text);
}

/**
 * @param {string} label
 * @returns {string | null} The encoding's name, if the label is that of one that can be decoded.
 */
export function encodingName(label) {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return null;
  }
}

/**
 * A byte order mark is kept. Throws a TypeError for malformed bytes if `fatal` is set.
 * @param {Uint8Array} bytes
 * @param {string} encoding
 * @param {boolean} fatal
 */
export function decodeText(bytes, encoding, fatal) {
  return new TextDecoder(encoding, { fatal, ignoreBOM: true }).decode(bytes);
}

/**
 * How many bytes at the end begin a character that they do not finish.
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
export function partialLength(bytes, encoding) {
  const whole = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  const most = Math.min(LONGEST_PARTIAL_SEQUENCE, whole.length);
  for (let count = 0; count < most; count++) {
    const decoder = new TextDecoder(encoding);
    decoder.decode(whole.subarray(0, whole.length - count), { stream: true });
    if (decoder.decode() === "") return count;
  }
  return most;
}

/** @param {number} count */
export function randomBytes(count) {
  return crypto.getRandomValues(new Uint8Array(Math.min(count, MAX_RANDOM_BYTES)));
}
