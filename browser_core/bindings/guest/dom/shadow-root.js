// https://dom.spec.whatwg.org/#interface-shadowroot

import { op } from "../kernel.js";
import { expose } from "../webidl/index.js";
import { DocumentFragment } from "./document-fragment.js";
import { defineEventHandlers } from "./event-handlers.js";
import { idOf, wrap } from "./wrappers.js";

export class ShadowRoot extends DocumentFragment {
  constructor() {
    super();
    throw new TypeError("Illegal constructor");
  }

  get mode() {
    return op.shadowMode(idOf(this));
  }

  get delegatesFocus() {
    return op.shadowFlag(idOf(this), "delegates_focus");
  }

  get slotAssignment() {
    return op.shadowFlag(idOf(this), "manual_slots") ? "manual" : "named";
  }

  get clonable() {
    return op.shadowFlag(idOf(this), "clonable");
  }

  get serializable() {
    return op.shadowFlag(idOf(this), "serializable");
  }

  get host() {
    return wrap(op.shadowHost(idOf(this)));
  }
}

expose({ ShadowRoot });
defineEventHandlers(ShadowRoot.prototype, ["slotchange"]);
