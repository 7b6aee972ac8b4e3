// https://html.spec.whatwg.org/multipage/interactive-elements.html

import { defineEvent, Event, eventSlot } from "../dom/event.js";
import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include } from "../webidl/index.js";
import { defineElement } from "./html-element.js";
import { BOOLEAN, setString } from "./reflection.js";

defineEvent("ToggleEvent", Event, { newState: "", oldState: "", source: null });
include(defineEvent("BeforeUnloadEvent", Event, { returnValue: "" }).prototype, {
  get returnValue() {
    return eventSlot.get(this).members.returnValue;
  },
  set returnValue(value) {
    eventSlot.get(this).members.returnValue = `${value}`;
  },
});
defineEvent("CommandEvent", Event, { command: "", source: null });

const HTMLDialogElement = defineElement("HTMLDialogElement", "dialog", {
  closedBy: { get: (id) => op.dialogClosedBy(id), set: setString },
  open: BOOLEAN,
  returnValue: {
    get: (id) => op.dialogReturnValue(id),
    set: (id, _, value) => op.setDialogReturnValue(id, `${value}`),
  },
});

include(HTMLDialogElement.prototype, {
  show() {
    op.showDialog(idOf(this), false);
  },
  showModal() {
    op.showDialog(idOf(this), true);
  },
  close(result = undefined) {
    op.closeDialog(idOf(this), result === undefined ? null : `${result}`, false);
  },
  requestClose(result = undefined) {
    op.closeDialog(idOf(this), result === undefined ? null : `${result}`, true);
  },
});
