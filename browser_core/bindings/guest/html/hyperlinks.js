// https://html.spec.whatwg.org/multipage/links.html#htmlhyperlinkelementutils

import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { parseUrl, URL_PARTS, withUrlPart } from "../url/url-parts.js";
import { include } from "../webidl/index.js";
import { defineElement } from "./html-element.js";
import { HYPERLINK_TYPES, REFERRER_POLICY } from "./keywords.js";
import { BOOLEAN, STRING, setString, text, tokens, URL_STRING } from "./reflection.js";

/** @type {import("./reflection.js").Reflection} */
const URL_PART = {
  get(id, part) {
    const href = op.urlAttribute(id, "href");
    /** @type {Record<string, string> | null} */
    const parts = href === null ? null : parseUrl(href);
    return parts?.[part] ?? (part === "protocol" ? ":" : "");
  },
  set(id, part, value) {
    const text = `${value}`;
    const href = op.urlAttribute(id, "href");
    if (href !== null) setString(id, "href", withUrlPart(href, part, text).href);
  },
};

const HYPERLINK = {
  [URL_PARTS.join(" ")]: URL_PART,
  origin: { get: URL_PART.get },
  href: URL_STRING,
  "coords download ping rel shape target": STRING,
  referrerPolicy: REFERRER_POLICY,
  "relList=rel": tokens(HYPERLINK_TYPES),
};

for (const { prototype } of [
  defineElement("HTMLAnchorElement", "a", {
    ...HYPERLINK,
    "charset hreflang name rev type": STRING,
    text: text(true),
  }),
  defineElement("HTMLAreaElement", "area", { ...HYPERLINK, alt: STRING, noHref: BOOLEAN }),
]) {
  include(prototype, {
    toString() {
      return URL_STRING.get(idOf(this), "href", this);
    },
  });
}
