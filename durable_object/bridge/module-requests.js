// What a module imports, as QuickJS's own parser sees it.

import { isException, OutOfMemory } from "./heap.js";

/** @import { Machine } from "./machine.js" */

export const MODULE = 1;
export const COMPILE_ONLY = 1 << 5;

/** Finds the start of every static import's specifier, and some text that only looks like one. */
const MAY_IMPORT = /(?<![\w$."'])(?:from|import)\s*(["'/])/g;

/**
 * @param {Machine} machine
 * @param {string} source
 * @returns {string[]}
 */
export function moduleRequests(machine, source) {
  let last;
  for (const match of source.matchAll(MAY_IMPORT)) last = match;
  if (last === undefined) return [];
  // Imports are mostly at the top, and if the text up to the last one compiles, it has them all.
  const end = last[1] === "/" ? 0 : source.indexOf(last[1], last.index + last[0].length) + 1;
  const fromStart = end === 0 ? null : compile(machine, source.slice(0, end));
  return fromStart ?? compile(machine, source) ?? [];
}

/**
 * Compiles a module in a context of its own, where every import is found and is empty.
 * @param {Machine} machine
 * @param {string} source
 * @returns {string[] | null} Null if it does not compile.
 */
function compile(machine, source) {
  const { api, realm } = machine;
  const context = api.JS_NewContext(machine.runtime);
  if (context === 0) throw new OutOfMemory();
  const requests = /** @type {string[]} */ ([]);
  machine.requests = requests;
  machine.realm = { ...realm, context };
  const result = machine.evaluate(machine.realm, source, "<imports>", MODULE | COMPILE_ONLY);
  machine.requests = null;
  api.JS_FreeValue(context, isException(result) ? api.JS_GetException(context) : result);
  machine.realm = realm;
  api.JS_FreeContext(context);
  return isException(result) ? null : requests;
}
