// https://html.spec.whatwg.org/multipage/input.html#the-pattern-attribute
// A pattern is the page's own regular expression, so it runs here, within the page's budget.

import { hooks } from "../kernel.js";

const NativeRegExp = RegExp;
const TOKEN = /\\.|\(\?[a-z]*-[a-z]*:|[[\]/-]|([&!#%,:;<=>@`~])\1+/gs;

/** @param {string} character */
const escaped = (character) => `\\x${character.charCodeAt(0).toString(16)}`;

/**
 * With the `v` flag, QuickJS refuses outside a class what is reserved only inside one.
 * @param {string} pattern
 */
function escapeLiterals(pattern) {
  let depth = 0;
  return pattern.replace(TOKEN, (token, doubled) => {
    if (token === "[") depth++;
    else if (token === "]") depth--;
    else if (depth === 0 && doubled) return doubled + escaped(doubled).repeat(token.length - 1);
    else if (depth === 0 && token.length === 1) return escaped(token);
    return token;
  });
}

/** @type {(pattern: string, value: string) => boolean | null} */
hooks.matchesPattern = (pattern, value) => {
  try {
    const { source } = new NativeRegExp(escapeLiterals(pattern), "v");
    return new NativeRegExp(`^(?:${source})$`, "v").test(value);
  } catch {
    return null;
  }
};
