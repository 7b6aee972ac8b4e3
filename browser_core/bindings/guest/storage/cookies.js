// https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie

import { Document } from "../dom/document.js";
import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include } from "../webidl/index.js";

include(Document.prototype, {
  get cookie() {
    return op.readDocumentCookie(idOf(this));
  },
  set cookie(value) {
    op.writeDocumentCookie(idOf(this), `${value}`);
  },
});
