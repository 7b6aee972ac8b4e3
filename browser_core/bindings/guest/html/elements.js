// The elements whose interfaces only reflect attributes, obsolete ones included.
// https://html.spec.whatwg.org/multipage/indices.html#element-interfaces

import { defineWindowEventHandlers } from "../dom/event-handlers.js";
import { HTML_NAMESPACE, registerElement, registerFallback } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include } from "../webidl/index.js";
import { defineElement, HTMLElement } from "./html-element.js";
import { CROSS_ORIGIN, FETCH_PRIORITY, REFERRER_POLICY } from "./keywords.js";
import {
  BOOLEAN,
  COLLECTION,
  enumerated,
  long,
  NULL_AS_EMPTY,
  STRING,
  text,
  tokens,
  URL_STRING,
  unsigned,
} from "./reflection.js";

const WITHOUT_INTERFACE = `abbr acronym address article aside b basefont bdi bdo big center cite code
  dd dfn dt em figcaption figure footer header hgroup i kbd main mark nav nobr noembed noframes
  noscript plaintext rb rp rt rtc ruby s samp search section small strike strong sub summary sup tt
  u var wbr`;
const DESTINATIONS =
  "fetch audio document embed font image json manifest object report script style track video xslt";
const LINK_TYPES =
  "alternate canonical dns-prefetch icon manifest modulepreload next preconnect prefetch preload stylesheet";

for (const localName of WITHOUT_INTERFACE.split(/\s+/)) {
  registerElement(HTML_NAMESPACE, localName, HTMLElement);
}

const HTMLUnknownElement = defineElement("HTMLUnknownElement", "");
registerFallback(HTML_NAMESPACE, (name) =>
  op.isCustomName(name) ? HTMLElement : HTMLUnknownElement,
);

defineElement("HTMLHtmlElement", "html", { version: STRING });
defineElement("HTMLHeadElement", "head");
defineElement("HTMLTitleElement", "title", { text: text(false) });
defineElement("HTMLBaseElement", "base", {
  href: {
    get: (id, name) =>
      op.urlAttribute(id, name) ?? op.plainAttribute(id, name) ?? op.ownerDocumentUrl(id, true),
    set: URL_STRING.set,
  },
  target: STRING,
});
defineElement("HTMLLinkElement", "link", {
  "charset hreflang imageSizes imageSrcset integrity media rel rev target type": STRING,
  as: enumerated(DESTINATIONS),
  blocking: tokens("render"),
  crossOrigin: CROSS_ORIGIN,
  disabled: BOOLEAN,
  fetchPriority: FETCH_PRIORITY,
  href: URL_STRING,
  referrerPolicy: REFERRER_POLICY,
  "relList=rel": tokens(LINK_TYPES),
  sizes: tokens(),
});
defineElement("HTMLMetaElement", "meta", {
  "content httpEquiv=http-equiv media name scheme": STRING,
});
defineElement("HTMLStyleElement", "style", { "media type": STRING, blocking: tokens("render") });

const HTMLBodyElement = defineElement("HTMLBodyElement", "body", {
  "aLink bgColor link text vLink": NULL_AS_EMPTY,
  background: STRING,
});
const HTMLFrameSetElement = defineElement("HTMLFrameSetElement", "frameset", {
  "cols rows": STRING,
});
defineWindowEventHandlers(HTMLBodyElement.prototype);
defineWindowEventHandlers(HTMLFrameSetElement.prototype);

defineElement("HTMLHeadingElement", "h1 h2 h3 h4 h5 h6", { align: STRING });
defineElement("HTMLParagraphElement", "p", { align: STRING });
defineElement("HTMLDivElement", "div", { align: STRING });
defineElement("HTMLHRElement", "hr", { "align color size width": STRING, noShade: BOOLEAN });
defineElement("HTMLPreElement", "pre listing xmp", { width: long() });
defineElement("HTMLQuoteElement", "blockquote q", { cite: URL_STRING });
defineElement("HTMLOListElement", "ol", {
  "compact reversed": BOOLEAN,
  start: long(1),
  type: STRING,
});
defineElement("HTMLUListElement", "ul", { compact: BOOLEAN, type: STRING });
defineElement("HTMLLIElement", "li", { type: STRING, value: long() });
defineElement("HTMLDListElement", "dl", { compact: BOOLEAN });
defineElement("HTMLMenuElement", "menu", { compact: BOOLEAN });
defineElement("HTMLDirectoryElement", "dir", { compact: BOOLEAN });

defineElement("HTMLSpanElement", "span");
defineElement("HTMLBRElement", "br", { clear: STRING });
defineElement("HTMLDataElement", "data", { value: STRING });
defineElement("HTMLTimeElement", "time", { dateTime: STRING });
defineElement("HTMLModElement", "ins del", { cite: URL_STRING, dateTime: STRING });
defineElement("HTMLFontElement", "font", { color: NULL_AS_EMPTY, "face size": STRING });
const HTMLMarqueeElement = defineElement("HTMLMarqueeElement", "marquee", {
  "behavior bgColor direction height width": STRING,
  "hspace vspace": unsigned(),
  scrollAmount: unsigned(6),
  scrollDelay: unsigned(85),
  trueSpeed: BOOLEAN,
});
// Its text stands still, so that it can be read.
include(HTMLMarqueeElement.prototype, { start() {}, stop() {} });

defineElement("HTMLDetailsElement", "details", { name: STRING, open: BOOLEAN });
defineElement("HTMLMapElement", "map", { areas: COLLECTION, name: STRING });
defineElement("HTMLPictureElement", "picture");
defineElement("HTMLParamElement", "param", { "name type value valueType": STRING });
defineElement("HTMLSourceElement", "source", {
  "height width": unsigned(),
  "media sizes srcset type": STRING,
  src: URL_STRING,
});
defineElement("HTMLEmbedElement", "embed", {
  "align height name type width": STRING,
  src: URL_STRING,
});
defineElement("HTMLFrameElement", "frame", {
  "frameBorder name scrolling": STRING,
  "longDesc src": URL_STRING,
  "marginHeight marginWidth": NULL_AS_EMPTY,
  noResize: BOOLEAN,
});
