// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#the-constraint-validation-api

import { idOf } from "../dom/wrappers.js";
import { op, realm } from "../kernel.js";
import { defineSlot } from "../slots.js";
import {
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  sameObject,
} from "../webidl/index.js";

const FLAGS = `valueMissing typeMismatch patternMismatch tooLong tooShort rangeUnderflow rangeOverflow
  stepMismatch badInput customError`;

/** @type {import("../slots.js").Slot<object>} */
const controlSlot = defineSlot("ValidityState");

/** @param {object} validity */
const flagsOf = (validity) => op.validityFlags(idOf(controlSlot.get(validity)));

class ValidityState {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
  }
}

expose({ ValidityState });
for (const flag of FLAGS.split(/\s+/)) {
  include(ValidityState.prototype, {
    get [flag]() {
      return flagsOf(this).includes(flag);
    },
  });
}
include(ValidityState.prototype, {
  get valid() {
    return flagsOf(this).length === 0;
  },
});

/** @param {object} control */
function validityOf(control) {
  return sameObject(control, "validity", () => {
    const validity = new ValidityState(INTERNAL);
    controlSlot.set(validity, control);
    return validity;
  });
}

// `ElementInternals` loads before this module.
realm.validityOf = validityOf;

export const VALIDITY_CHECKS = {
  checkValidity() {
    return op.checkValidity(idOf(this), false);
  },
  reportValidity() {
    return op.checkValidity(idOf(this), true);
  },
};

/** @param {object} prototype */
export function includeValidation(prototype) {
  include(prototype, VALIDITY_CHECKS);
  include(prototype, {
    get willValidate() {
      return op.willValidate(idOf(this));
    },
    get validity() {
      return validityOf(this);
    },
    get validationMessage() {
      return op.validationMessage(idOf(this));
    },
    /** @param {string} error */
    setCustomValidity(error) {
      requireArguments(arguments.length, 1);
      op.setCustomValidity(idOf(this), `${error}`);
    },
  });
}
