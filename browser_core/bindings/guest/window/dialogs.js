// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#user-prompts

import { engine, op, realm } from "../kernel.js";
import { include } from "../webidl/index.js";

/** @type {typeof op.showPrompt} */
function show(kind, message, defaultValue) {
  if (realm.inspector && op.beginPrompt(kind, message, defaultValue)) engine.suspend();
  return op.showPrompt(kind, message, defaultValue);
}

include(realm.global, {
  alert(message = "") {
    show("alert", `${message}`, "");
  },
  confirm(message = "") {
    return show("confirm", `${message}`, "") !== null;
  },
  prompt(message = "", defaultValue = "") {
    return show("prompt", `${message}`, `${defaultValue}`);
  },
  print() {
    op.logConsole("info", "The page asked to be printed, which this browser cannot do.");
  },
});
