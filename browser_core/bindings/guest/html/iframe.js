// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element

import { defineElement } from "./html-element.js";
import { LOADING, REFERRER_POLICY } from "./keywords.js";
import { BOOLEAN, NULL_AS_EMPTY, STRING, tokens, URL_STRING } from "./reflection.js";

const SANDBOX_FLAGS = `downloads forms modals orientation-lock pointer-lock popups
  popups-to-escape-sandbox presentation same-origin scripts top-navigation
  top-navigation-by-user-activation`.replace(/(?:^|\s+)/g, " allow-");

defineElement("HTMLIFrameElement", "iframe", {
  "align allow frameBorder height name scrolling srcdoc width": STRING,
  allowFullscreen: BOOLEAN,
  loading: LOADING,
  "longDesc src": URL_STRING,
  "marginHeight marginWidth": NULL_AS_EMPTY,
  referrerPolicy: REFERRER_POLICY,
  sandbox: tokens(SANDBOX_FLAGS.trim()),
});
