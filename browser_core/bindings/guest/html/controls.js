// https://html.spec.whatwg.org/multipage/form-elements.html, and what controls have in common.

import { liveNodeList } from "../dom/collections.js";
import { wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { sameObject } from "../webidl/index.js";
import { defineElement } from "./html-element.js";
import { ENCTYPES, METHODS, URL_ENCODED } from "./keywords.js";
import {
  ACTION,
  BOOLEAN,
  COLLECTION,
  double,
  ELEMENT,
  enumerated,
  NULL_AS_EMPTY,
  STRING,
  setString,
  toDouble,
  tokens,
  URL_STRING,
  unsigned,
} from "./reflection.js";
import { includeValidation } from "./validation.js";

/** @import { Members, Reflection } from "./reflection.js" */

/** @type {Reflection} */
export const LABELS = {
  get: (id, name, control) =>
    op.isLabelableElement(id)
      ? sameObject(control, name, () => liveNodeList(control, () => op.controlLabels(id)))
      : null,
};

/** @type {Reflection} */
export const VALUE = {
  get: (id) => op.controlValue(id),
  set: (id, _, value) => op.setControlValue(id, `${value}`),
};

/** @type {Members} */
export const BUTTON = {
  formAction: ACTION,
  formEnctype: enumerated(ENCTYPES, "", URL_ENCODED),
  formMethod: enumerated(METHODS, "", "get"),
  formNoValidate: BOOLEAN,
  formTarget: STRING,
  popoverTargetAction: enumerated("toggle show hide", "toggle"),
  "popoverTargetElement=popovertarget": ELEMENT,
  type: { get: (id) => op.controlType(id), set: setString },
};

/**
 * The form of the control that an element belongs with.
 * @param {(id: number) => number | null} findControl
 * @returns {Reflection}
 */
export function formOf(findControl) {
  return {
    get(id) {
      const control = findControl(id);
      return control === null ? null : wrap(op.formOwner(control));
    },
  };
}

/** @type {typeof defineElement} Declares a listed element. */
export const defineControl = (name, localNames, members, options) => {
  const common = { form: formOf((id) => id), name: STRING };
  const Interface = defineElement(name, localNames, { ...common, ...members }, options);
  includeValidation(Interface.prototype);
  return Interface;
};

defineControl("HTMLButtonElement", "button", {
  ...BUTTON,
  command: { get: (id) => op.buttonCommand(id), set: setString },
  "commandForElement=commandfor": ELEMENT,
  disabled: BOOLEAN,
  labels: LABELS,
  value: STRING,
});

defineControl("HTMLFieldSetElement", "fieldset", {
  disabled: BOOLEAN,
  "elements=fieldsetElements": COLLECTION,
  type: { get: () => "fieldset" },
});

defineControl("HTMLOutputElement", "output", {
  defaultValue: {
    get: (id) => op.outputDefaultValue(id),
    set: (id, _, value) => op.setOutputDefaultValue(id, `${value}`),
  },
  "htmlFor=for": tokens(),
  labels: LABELS,
  type: { get: () => "output" },
  value: VALUE,
});

defineControl("HTMLObjectElement", "object", {
  "align archive code codeType height standby type useMap width": STRING,
  border: NULL_AS_EMPTY,
  "codeBase data": URL_STRING,
  declare: BOOLEAN,
  "hspace vspace": unsigned(),
});

defineElement("HTMLLabelElement", "label", {
  control: { get: (id) => wrap(op.labelControl(id)) },
  form: formOf((id) => op.labelFormControl(id)),
  "htmlFor=for": STRING,
});

defineElement("HTMLLegendElement", "legend", {
  align: STRING,
  form: formOf((id) => op.nearestAncestorNamed(id, "fieldset")),
});

/**
 * A number from an attribute, kept within bounds.
 * @param {number} id
 * @param {string} name
 * @param {number} fallback
 * @param {number} low
 */
function gauge(id, name, fallback, low, high = Number.POSITIVE_INFINITY) {
  return Math.min(Math.max(op.floatAttribute(id, name) ?? fallback, low), high);
}

/** @type {(id: number) => number} */
const progressMaximum = (id) => gauge(id, "max", 1, 0) || 1;
/** @type {(id: number) => number} */
const progressValue = (id) => gauge(id, "value", 0, 0, progressMaximum(id));

defineElement("HTMLProgressElement", "progress", {
  labels: LABELS,
  max: {
    get: progressMaximum,
    set(id, name, value) {
      const maximum = toDouble(value);
      if (maximum > 0) setString(id, name, maximum);
    },
  },
  position: {
    get: (id) =>
      op.plainAttribute(id, "value") === null ? -1 : progressValue(id) / progressMaximum(id),
  },
  value: double(progressValue),
});

/** @type {Record<"min" | "max" | "value" | "low" | "high" | "optimum", (id: number) => number>} */
const meter = {
  min: (id) => op.floatAttribute(id, "min") ?? 0,
  max: (id) => gauge(id, "max", 1, meter.min(id)),
  value: (id) => gauge(id, "value", 0, meter.min(id), meter.max(id)),
  low: (id) => gauge(id, "low", meter.min(id), meter.min(id), meter.max(id)),
  high: (id) => gauge(id, "high", meter.max(id), meter.low(id), meter.max(id)),
  optimum(id) {
    const [min, max] = [meter.min(id), meter.max(id)];
    return gauge(id, "optimum", (min + max) / 2, min, max);
  },
};

defineElement("HTMLMeterElement", "meter", {
  ...Object.fromEntries(Object.entries(meter).map(([name, get]) => [name, double(get)])),
  labels: LABELS,
});
