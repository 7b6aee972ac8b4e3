// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#user-prompts

import { op, realm } from "../kernel.js";
import { include } from "../webidl/index.js";

include(realm.global, {
  alert(message = "") {
    op.showPrompt("alert", `${message}`, "");
  },
  confirm(message = "") {
    return op.showPrompt("confirm", `${message}`, "") !== null;
  },
  prompt(message = "", defaultValue = "") {
    return op.showPrompt("prompt", `${message}`, `${defaultValue}`);
  },
  print() {
    op.logConsole("info", "The page asked to be printed, which this browser cannot do.");
  },
});
