// https://drafts.csswg.org/cssom/#namespacedef-css

import { op } from "../kernel.js";
import { requireArguments, toDictionary, toNullableString } from "../webidl/index.js";

const CSS = {
  /** @param {string} identifier */
  escape(identifier) {
    requireArguments(arguments.length, 1);
    return op.escapeIdentifier(`${identifier}`);
  },

  /**
   * @param {string} conditionOrName
   * @param {string[]} value
   */
  supports(conditionOrName, ...value) {
    requireArguments(arguments.length, 1);
    return value.length === 0
      ? op.supportsCondition(`${conditionOrName}`)
      : op.supportsDeclaration(`${conditionOrName}`, `${value[0]}`);
  },

  /** @param {unknown} definition */
  registerProperty(definition) {
    const { inherits, initialValue, name, syntax = "*" } = toDictionary(definition);
    if (inherits === undefined || name === undefined) {
      throw new TypeError("A property's definition needs 'name' and 'inherits'.");
    }
    op.registerProperty(`${name}`, `${syntax}`, !!inherits, toNullableString(initialValue));
  },
};

Object.defineProperty(CSS, Symbol.toStringTag, { value: "CSS", configurable: true });
Object.defineProperty(globalThis, "CSS", { value: CSS, writable: true, configurable: true });
