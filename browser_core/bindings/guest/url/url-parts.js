// A parsed URL as the host gives it, for URL, Location and hyperlinks alike.

import { service } from "../kernel.js";

/**
 * @typedef {Record<"href" | "origin" | (typeof URL_PARTS)[number], string>} UrlParts
 * Each member is what the getter of the same name returns.
 */

/** The members that have a setter of their own. */
export const URL_PARTS = /** @type {const} */ ([
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
]);

/**
 * @param {string} text
 * @param {string | null} [base]
 * @returns {UrlParts | null}
 */
export function parseUrl(text, base = null) {
  return service.urlParts(text, base);
}

/**
 * The URL that `href` becomes when one of its parts is set. A value that is not valid is ignored.
 * @param {string} href
 * @param {string} part
 * @param {string} value
 * @returns {UrlParts}
 */
export function withUrlPart(href, part, value) {
  return service.setUrlPart(href, part, value);
}
