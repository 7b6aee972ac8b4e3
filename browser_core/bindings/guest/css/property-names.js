// https://drafts.csswg.org/cssom/#css-property-to-idl-attribute

import { op, shared } from "../kernel.js";

/** @param {string} name */
export function camelCase(name) {
  const [first, ...rest] = name.split("-");
  return first + rest.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
}

/**
 * Each property by the names of its attributes; only the first of these is enumerated.
 * @returns {{ properties: Record<string | symbol, string | undefined>, attributes: string[] }}
 */
export function propertyTable() {
  if (shared.cssProperties === undefined) {
    const properties = Object.create(null);
    const attributes = [];
    for (const name of op.cssPropertyNames()) {
      const attribute = camelCase(name[0] === "-" ? name.slice(1) : name);
      attributes.push(attribute);
      properties[name] = properties[attribute] = name;
      if (name[0] === "-") properties[`W${attribute.slice(1)}`] = name;
    }
    for (const name of ["src", "size", "unicode-range", "font-display", "page-orientation"]) {
      properties[name] = properties[camelCase(name)] = name;
    }
    shared.cssProperties = { properties, attributes };
  }
  return shared.cssProperties;
}
