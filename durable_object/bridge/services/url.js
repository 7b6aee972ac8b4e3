// The host's URL parser, for Python and for the guest. https://url.spec.whatwg.org/

const SETTABLE = new Set([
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
 */
function parse(text, base) {
  return typeof base === "string" ? URL.parse(text, base) : URL.parse(text);
}

/** @param {URL} url */
function partsOf(url) {
  const { href, origin, protocol, username, password, host, hostname, port } = url;
  const { pathname, search, hash } = url;
  return {
    href,
    origin,
    protocol,
    username,
    password,
    host,
    hostname,
    port,
    pathname,
    search,
    hash,
  };
}

/**
 * @param {string} text
 * @param {string | null} [base]
 * @returns {string | null} The serialised URL.
 */
export function parseUrl(text, base) {
  return parse(text, base)?.href ?? null;
}

/**
 * @param {string} text
 * @param {string | null} [base]
 */
export function urlParts(text, base) {
  const url = parse(text, base);
  return url && partsOf(url);
}

/**
 * @param {string} href
 * @param {string} part
 * @param {string} value
 */
export function setUrlPart(href, part, value) {
  const url = new URL(href);
  if (SETTABLE.has(part)) Reflect.set(url, part, value);
  return partsOf(url);
}
