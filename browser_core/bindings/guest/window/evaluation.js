// The user's own scripts, evaluated or tested as a console would.

import { isNode } from "../dom/wrappers.js";
import { hooks, op, shared } from "../kernel.js";
import { inspect } from "./console.js";
import { runExempt } from "./content-policy.js";

/** Called indirectly, so that one script's `const` does not collide with the next one's. */
// biome-ignore lint/security/noGlobalEval: running the agent's script is the point
const globalEval = eval;
const NativeFunction = Function;
const AsyncFunction = (async () => {}).constructor;
const { stringify } = JSON;

/**
 * @param {Function} Kind
 * @param {string} body
 */
function compiled(Kind, body) {
  try {
    return Kind(body);
  } catch {
    return null;
  }
}

/**
 * To a script, `await (x)` is a call of something named `await`, but `await void (x)` an error.
 * @param {string} source
 */
function awaitsAtTopLevel(source) {
  const asOperator = source.replace(/(?<!\.\s*|\bfor\s+)\bawait(?=\s*[([`+-])/g, "await void");
  return !compiled(NativeFunction, asOperator);
}

/**
 * Agents write `await` and `return` at the top level, as a console lets them.
 * @param {string} source
 */
function run(source) {
  const lastLine = /^([\s\S]*(?:;|\n))([^;\n]+);?\s*$/;
  let body = null;
  if (/\bawait\b/.test(source) && awaitsAtTopLevel(source)) {
    body =
      compiled(AsyncFunction, `return (${source.replace(/;\s*$/, "")}\n)`) ??
      compiled(AsyncFunction, source.replace(lastLine, "$1;return ($2\n)")) ??
      compiled(AsyncFunction, source);
  } else if (/\breturn\b/.test(source)) {
    body = functionBody(source);
  }
  shared.callbackDepth++;
  try {
    return runExempt(body ?? (() => globalEval(source)));
  } finally {
    shared.callbackDepth--;
  }
}

/**
 * The source as a function, if only its `return` keeps it from being a script.
 * @param {string} source
 */
function functionBody(source) {
  try {
    globalEval(`throw null;${source}`);
  } catch (error) {
    if (error !== null) return compiled(NativeFunction, source);
  }
  return null;
}

/**
 * What JSON would lose in silence is given a form that says what it was.
 * @param {string} _key
 * @param {any} value
 */
function jsonValue(_key, value) {
  if (typeof value === "bigint") return `${value}`;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (isNode(value) || value instanceof Error || value instanceof RegExp) return inspect(value);
  return typeof value[Symbol.iterator] === "function" && !(value instanceof String)
    ? [...value]
    : value;
}

/**
 * Tells Python what a computation that it waits for has come to.
 * @param {number} id
 * @param {() => unknown} compute
 */
export async function reportOutcome(id, compute) {
  try {
    op.finishEvaluation(id, true, stringify(await compute(), jsonValue) ?? "null");
  } catch (error) {
    op.finishEvaluation(id, false, inspect(error));
  }
}

hooks.evaluate = (source, id) => void reportOutcome(id, () => run(source));

/**
 * @param {string} expression
 * @returns {boolean | string} Whether it is truthy, or what it threw.
 */
hooks.test = (expression) => {
  try {
    const value = run(expression);
    return Boolean(
      typeof value === "function" && /^[^(]*\(\s*\)\s*=>/.test(expression)
        ? runExempt(value)
        : value,
    );
  } catch (error) {
    return inspect(error);
  }
};
