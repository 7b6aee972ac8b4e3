// `RegExp.$1` and its kin, which QuickJS lacks. https://github.com/tc39/proposal-regexp-legacy-features

import { hooks } from "../kernel.js";

const { exec: nativeExec } = RegExp.prototype;
const { apply } = Reflect;

let last = /** @type {RegExpExecArray} */ (Object.assign([""], { index: 0, input: "" }));

/** @type {Record<string, () => string>} */
const GETTERS = {
  "input $_": () => last.input,
  "lastMatch $&": () => last[0],
  "lastParen $+": () => (last.length > 1 ? (last.at(-1) ?? "") : ""),
  "leftContext $`": () => last.input.slice(0, last.index),
  "rightContext $'": () => last.input.slice(last.index + last[0].length),
};

const recording = {
  /**
   * @this {RegExp}
   * @param {string} text
   */
  exec(text) {
    const match = apply(nativeExec, this, [text]);
    if (match !== null) last = match;
    return match;
  },
};

hooks.installLegacyRegExp = () => {
  if (Object.hasOwn(RegExp, "$1")) return;
  RegExp.prototype.exec = recording.exec;
  for (let group = 1; group <= 9; group++) GETTERS[`$${group}`] = () => last[group] ?? "";
  for (const [names, get] of Object.entries(GETTERS)) {
    for (const name of names.split(" "))
      Object.defineProperty(RegExp, name, { get, configurable: true });
  }
};
