// https://html.spec.whatwg.org/multipage/input.html#the-pattern-attribute
// A pattern is the page's own regular expression, so it runs here, within the page's budget.

import { hooks } from "../kernel.js";

const NativeRegExp = RegExp;

/** @type {(pattern: string, value: string) => boolean | null} */
hooks.matchesPattern = (pattern, value) => {
  try {
    const { source } = new NativeRegExp(pattern, "v");
    return new NativeRegExp(`^(?:${source})$`, "v").test(value);
  } catch {
    return null;
  }
};
