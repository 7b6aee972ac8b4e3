// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface

import { engine, hooks, op, realm } from "../kernel.js";
import { parseUrl, URL_PARTS, withUrlPart } from "../url/url-parts.js";
import { expose, include, requireArguments, requireInternal } from "../webidl/index.js";

class Location {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }
}
expose({ Location });

/** @type {import("../url/url-parts.js").UrlParts | null} */
let lastParts = null;

export function locationParts() {
  const href = op.locationHref();
  if (lastParts?.href !== href) lastParts = parseUrl(href);
  return /** @type {import("../url/url-parts.js").UrlParts} */ (lastParts);
}

hooks.finishJavascriptUrl = (result) => {
  if (typeof result === "string" && result) op.showJavascriptResult(result);
};

/** @type {(url: string, replace: boolean) => void} */
const navigate = (url, replace) => op.navigateLocation(engine.callingRealm(), url, replace);

/**
 * @param {string} part
 * @param {string} value
 */
function navigateWithPart(part, value) {
  const old = locationParts();
  // Unlike a URL's, a location's empty hash is a fragment.
  const { href, hash } = withUrlPart(old.href, part, part === "hash" ? value || "#" : value);
  if (part !== "hash" || hash !== old.hash) navigate(href, false);
}

/** Its members are its own properties, so that a page cannot forge them on the prototype. */
export const location = Object.create(Location.prototype);

include(location, {
  get href() {
    return op.locationHref();
  },
  set href(url) {
    navigate(`${url}`, false);
  },
  get origin() {
    return locationParts().origin;
  },
  /** @param {unknown} url */
  assign(url) {
    requireArguments(arguments.length, 1);
    navigate(`${url}`, false);
  },
  /** @param {unknown} url */
  replace(url) {
    requireArguments(arguments.length, 1);
    navigate(`${url}`, true);
  },
  reload() {
    op.traverseHistory(0);
  },
  toString() {
    return op.locationHref();
  },
});

for (const part of URL_PARTS) {
  if (part === "username" || part === "password") continue;
  Object.defineProperty(location, part, {
    get: () => locationParts()[part],
    set: (value) => navigateWithPart(part, `${value}`),
    enumerable: true,
  });
}

include(realm.global, {
  get location() {
    return location;
  },
  set location(url) {
    navigate(`${url}`, false);
  },
});
