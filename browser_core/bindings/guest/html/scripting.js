// https://html.spec.whatwg.org/multipage/scripting.html

import { idOf, wrap, wrapAll } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include, requireArguments, toDictionary } from "../webidl/index.js";
import { defineElement } from "./html-element.js";
import { CROSS_ORIGIN, FETCH_PRIORITY, REFERRER_POLICY } from "./keywords.js";
import { BOOLEAN, enumerated, STRING, text, tokens, URL_STRING } from "./reflection.js";

const HTMLScriptElement = defineElement("HTMLScriptElement", "script", {
  async: {
    get: (id, name, script) => op.isScriptForcedAsync(id) || BOOLEAN.get(id, name, script),
    set(id, name, value, script) {
      op.clearScriptForceAsync(id);
      BOOLEAN.set(id, name, value, script);
    },
  },
  blocking: tokens("render"),
  "charset event htmlFor=for integrity type": STRING,
  crossOrigin: CROSS_ORIGIN,
  "defer noModule": BOOLEAN,
  fetchPriority: FETCH_PRIORITY,
  referrerPolicy: REFERRER_POLICY,
  src: URL_STRING,
  text: text(false),
});

include(HTMLScriptElement, {
  /** @param {string} type */
  supports(type) {
    requireArguments(arguments.length, 1);
    return ["classic", "module", "importmap"].includes(`${type}`);
  },
});

defineElement("HTMLTemplateElement", "template", {
  content: { get: (id) => wrap(op.templateContent(id)) },
  "shadowRootClonable shadowRootDelegatesFocus shadowRootSerializable": BOOLEAN,
  shadowRootMode: enumerated("open closed"),
});

include(defineElement("HTMLSlotElement", "slot", { name: STRING }).prototype, {
  assignedNodes(options = undefined) {
    return wrapAll(op.slotAssignedNodes(idOf(this), !!toDictionary(options).flatten, false));
  },
  assignedElements(options = undefined) {
    return wrapAll(op.slotAssignedNodes(idOf(this), !!toDictionary(options).flatten, true));
  },
  /** @param {unknown[]} nodes */
  assign(...nodes) {
    op.assignToSlot(idOf(this), nodes.map(idOf));
  },
});
