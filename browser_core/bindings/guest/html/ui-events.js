// https://w3c.github.io/uievents/, and the pointer, touch and input events that extend them.

import { Element } from "../dom/element.js";
import { defineEvent, Event, eventSlot, initializeEvent } from "../dom/event.js";
import { idOf, isNode, kindOf, wrap } from "../dom/wrappers.js";
import { op, realm } from "../kernel.js";
import {
  defineConstants,
  include,
  interfaces,
  isObject,
  requireArguments,
  toNullableString,
  toSequence,
} from "../webidl/index.js";

const MODIFIERS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const LEAVING = ["mouseout", "mouseleave"];
const MODIFIER_KEYS = new Map([
  ["Alt", "altKey"],
  ["Control", "ctrlKey"],
  ["Meta", "metaKey"],
  ["Shift", "shiftKey"],
]);

/** @type {(value: any) => number} */
const integer = (value) => value | 0;
/** @type {(value: any) => number} */
const unsigned = (value) => value >>> 0;
/** @type {(value: any) => readonly unknown[]} */
const list = (value = []) => Object.freeze(toSequence(value, (item) => item));

/** @param {unknown} value */
function nullableObject(value = null) {
  if (value === null || isObject(value)) return value;
  throw new TypeError("The member is not an object.");
}

/** @param {any} value */
function nullableWindow(value = null) {
  if (value === null || value === realm.global || (isObject(value) && value.window === value))
    return value;
  throw new TypeError("The view is not a window.");
}

/** @param {object} event */
const membersOf = (event) => eventSlot.get(event).members;

/**
 * Declares a legacy method that takes the type, `bubbles`, `cancelable`, and then these members.
 * @param {{ prototype: object }} Interface
 * @param {string} name
 * @param {Record<string, unknown>} defaults
 */
function defineInitializer(Interface, name, defaults) {
  include(Interface.prototype, {
    /** @type {(type: string, bubbles?: boolean, cancelable?: boolean, ...values: any[]) => void} */
    [name](type, bubbles = false, cancelable = false, ...values) {
      requireArguments(arguments.length, 1);
      const members = Object.entries(defaults).map(([key, fallback], index) => {
        const value = values[index] ?? fallback;
        if (typeof fallback === "number") return [key, value | 0];
        if (typeof fallback === "string") return [key, `${value}`];
        return [key, fallback === null ? value : !!value];
      });
      initializeEvent(this, type, bubbles, cancelable, Object.fromEntries(members));
    },
  });
}

const MODIFIER_STATE = {
  /** @param {string} key */
  getModifierState(key) {
    requireArguments(arguments.length, 1);
    return membersOf(this)[MODIFIER_KEYS.get(`${key}`) ?? ""] === true;
  },
};
const LEGACY_MODIFIERS = { ctrlKey: false, altKey: false, shiftKey: false, metaKey: false };

const UIEvent = defineEvent("UIEvent", Event, {
  detail: integer,
  view: nullableWindow,
  which: unsigned,
});
defineInitializer(UIEvent, "initUIEvent", { view: null, detail: 0 });

defineEvent("FocusEvent", UIEvent, { relatedTarget: nullableObject });

export const MouseEvent = defineEvent("MouseEvent", UIEvent, {
  ...MODIFIERS,
  button: (/** @type {any} */ value) => (value << 16) >> 16,
  buttons: unsigned,
  ...{ clientX: 0, clientY: 0, movementX: 0, movementY: 0, screenX: 0, screenY: 0 },
  relatedTarget: nullableObject,
});

defineInitializer(MouseEvent, "initMouseEvent", {
  ...{ view: null, detail: 0, screenX: 0, screenY: 0, clientX: 0, clientY: 0 },
  ...{ ...LEGACY_MODIFIERS, button: 0, relatedTarget: null },
});
include(MouseEvent.prototype, MODIFIER_STATE);
include(MouseEvent.prototype, {
  get which() {
    const { which, button } = membersOf(this);
    return which || button + 1;
  },
  get fromElement() {
    const { type, target, members } = eventSlot.get(this);
    return LEAVING.includes(type) ? target : members.relatedTarget;
  },
  get toElement() {
    const { type, target, members } = eventSlot.get(this);
    return LEAVING.includes(type) ? members.relatedTarget : target;
  },
});

// https://drafts.csswg.org/cssom-view/#extensions-to-the-mouseevent-interface
for (const [index, axis] of ["X", "Y"].entries()) {
  /** @type {(event: object, fromTarget: boolean) => number} */
  const position = (event, fromTarget) => {
    const { members, target } = eventSlot.get(event);
    const isElement = isNode(target) && kindOf(target).type === 1;
    const origin = op.coordinateOrigin(fromTarget && isElement ? idOf(target) : null);
    return members[`client${axis}`] - origin[index];
  };
  include(MouseEvent.prototype, {
    get [axis.toLowerCase()]() {
      return membersOf(this)[`client${axis}`];
    },
    get [`page${axis}`]() {
      return position(this, false);
    },
    get [`layer${axis}`]() {
      const { members, target } = eventSlot.get(this);
      const isElement = isNode(target) && kindOf(target).type === 1;
      const layer = isElement ? op.nearestPositioned(idOf(target)) : null;
      return Math.floor(members[`client${axis}`] - op.coordinateOrigin(layer)[index]);
    },
    get [`offset${axis}`]() {
      return position(this, true);
    },
  });
}

const PointerEvent = defineEvent("PointerEvent", MouseEvent, {
  ...{ pointerId: integer, pointerType: "", isPrimary: false, width: 1, height: 1 },
  ...{ pressure: 0, tangentialPressure: 0, tiltX: integer, tiltY: integer, twist: integer },
  ...{ altitudeAngle: Math.PI / 2, azimuthAngle: 0 },
});

// Each move is dispatched by itself, and none is predicted.
include(PointerEvent.prototype, {
  getCoalescedEvents() {
    const { trusted, type } = eventSlot.get(this);
    return trusted && type === "pointermove" ? [this] : [];
  },
  getPredictedEvents() {
    return [];
  },
});

include(Element.prototype, {
  /** @param {number} pointerId */
  hasPointerCapture(pointerId) {
    return op.hasPointerCapture(idOf(this), pointerId | 0);
  },
  /** @param {number} pointerId */
  setPointerCapture(pointerId) {
    op.setPointerCapture(idOf(this), pointerId | 0, true);
  },
  /** @param {number} pointerId */
  releasePointerCapture(pointerId) {
    op.setPointerCapture(idOf(this), pointerId | 0, false);
  },
});

const WheelEvent = defineEvent("WheelEvent", MouseEvent, {
  deltaMode: unsigned,
  deltaX: 0,
  deltaY: 0,
  deltaZ: 0,
});
defineConstants(WheelEvent, { DOM_DELTA_PIXEL: 0, DOM_DELTA_LINE: 1, DOM_DELTA_PAGE: 2 });

include(WheelEvent.prototype, {
  get wheelDelta() {
    return -(membersOf(this).deltaY || membersOf(this).deltaX) | 0;
  },
  get wheelDeltaX() {
    return -membersOf(this).deltaX | 0;
  },
  get wheelDeltaY() {
    return -membersOf(this).deltaY | 0;
  },
});

defineEvent("DragEvent", MouseEvent, { dataTransfer: nullableObject });
defineEvent("ClipboardEvent", Event, { clipboardData: nullableObject });
defineEvent("TouchEvent", UIEvent, {
  ...MODIFIERS,
  changedTouches: list,
  targetTouches: list,
  touches: list,
});

const KeyboardEvent = defineEvent("KeyboardEvent", UIEvent, {
  ...MODIFIERS,
  ...{ key: "", code: "", location: unsigned, repeat: false, isComposing: false },
  ...{ charCode: unsigned, keyCode: unsigned },
});

defineInitializer(KeyboardEvent, "initKeyboardEvent", {
  view: null,
  key: "",
  location: 0,
  ...LEGACY_MODIFIERS,
});
defineConstants(KeyboardEvent, {
  DOM_KEY_LOCATION_STANDARD: 0,
  DOM_KEY_LOCATION_LEFT: 1,
  DOM_KEY_LOCATION_RIGHT: 2,
  DOM_KEY_LOCATION_NUMPAD: 3,
});
include(KeyboardEvent.prototype, MODIFIER_STATE);
include(KeyboardEvent.prototype, {
  get which() {
    const { which, keyCode, charCode } = membersOf(this);
    return which || charCode || keyCode;
  },
});

const InputEvent = defineEvent("InputEvent", UIEvent, {
  data: toNullableString,
  dataTransfer: nullableObject,
  inputType: "",
  isComposing: false,
});

include(InputEvent.prototype, {
  /** For the user's edits, what they will replace. */
  getTargetRanges() {
    const { members, trusted, type, target } = eventSlot.get(this);
    const bounds =
      trusted &&
      type === "beforeinput" &&
      isNode(target) &&
      op.editedRange(idOf(target), members.inputType);
    if (!bounds) return [];
    const [[start, startOffset], [end, endOffset]] = bounds;
    const range = { startContainer: wrap(start), startOffset, endContainer: wrap(end), endOffset };
    return [new interfaces.StaticRange(range)];
  },
});

const TextEvent = defineEvent("TextEvent", UIEvent, { data: "" });
defineInitializer(TextEvent, "initTextEvent", { view: null, data: "undefined" });

const CompositionEvent = defineEvent("CompositionEvent", UIEvent, { data: "" });
defineInitializer(CompositionEvent, "initCompositionEvent", { view: null, data: "" });
