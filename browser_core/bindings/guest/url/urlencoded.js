// https://url.spec.whatwg.org/#application/x-www-form-urlencoded

import { decodeBytes } from "../encoding/bytes.js";

/** @param {string} text */
function decode(text) {
  const spaced = text.replaceAll("+", " ");
  try {
    return decodeURIComponent(spaced);
  } catch {
    return spaced.replace(/(?:%[0-9a-f]{2})+/gi, (run) =>
      decodeBytes(Uint8Array.fromHex(run.replaceAll("%", ""))),
    );
  }
}

/**
 * @param {string} text
 * @returns {[string, string][]}
 */
export function parseUrlencoded(text) {
  return text
    .split("&")
    .filter((part) => part !== "")
    .map((part) => {
      const at = part.indexOf("=");
      return at < 0 ? [decode(part), ""] : [decode(part.slice(0, at)), decode(part.slice(at + 1))];
    });
}
