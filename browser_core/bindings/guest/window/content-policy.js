// Content Security Policy, where it concerns JavaScript's own ways to compile a string.
// https://w3c.github.io/webappsec-csp/#can-compile-strings
//
// QuickJS has no hook for that. So in a realm whose policy restricts it, and only there, `eval` and
// the function constructors are replaced by proxies that ask first.

import { defineEvent, Event } from "../dom/event.js";
import { hooks, onStart, op, realm } from "../kernel.js";

const { construct, defineProperty, setPrototypeOf } = Reflect;
const { global } = realm;
const NativeEvalError = EvalError;
const NativeProxy = Proxy;
const nativeEval = global.eval;
const CONSTRUCTORS = [() => {}, async () => {}, function* () {}, async function* () {}].map(
  (each) => each.constructor,
);

defineEvent("SecurityPolicyViolationEvent", Event, {
  blockedURI: "",
  columnNumber: 0,
  disposition: "enforce",
  documentURI: "",
  effectiveDirective: "",
  lineNumber: 0,
  originalPolicy: "",
  referrer: "",
  sample: "",
  sourceFile: "",
  statusCode: 0,
  violatedDirective: "",
});

let isExempt = false;

/** @param {string} source */
export const allowsEval = (source) => isExempt || op.allowsEval(source);

/** @param {unknown} source */
function requireEval(source) {
  if (!allowsEval(typeof source === "string" ? source : "")) {
    throw new NativeEvalError(
      "Evaluating a string as JavaScript violates the Content Security Policy, because 'unsafe-eval' is not an allowed source of script.",
    );
  }
}

const guardedEval = new NativeProxy(nativeEval, {
  apply(target, _this, [source]) {
    if (typeof source === "string") requireEval(source);
    return target(source);
  },
});

/** @type {ProxyHandler<any>} */
const CONSTRUCTOR_GUARD = {
  apply: (target, _this, values) => construct(guardedTarget(target, values), values),
  construct: (target, values, newTarget) =>
    construct(guardedTarget(target, values), values, newTarget),
};

/** @type {(target: Function, values: unknown[]) => Function} */
function guardedTarget(target, values) {
  requireEval(values[values.length - 1]);
  return target;
}

function guardConstructors() {
  const [NativeFunction] = CONSTRUCTORS;
  for (const Native of CONSTRUCTORS) {
    const value = new NativeProxy(Native, CONSTRUCTOR_GUARD);
    defineProperty(Native.prototype, "constructor", { value });
    if (Native === NativeFunction) global.Function = value;
    else setPrototypeOf(Native, global.Function);
  }
}

/** @type {(from: Function, to: Function) => boolean} */
const swapEval = (from, to) => global.eval === from && Reflect.set(global, "eval", to);

let constructorsAreGuarded = false;

/** A call of anything but the real `eval` cannot see its caller's scope, so a policy that only
 * reports leaves that alone. A frame's next document may take over the realm, with another policy.
 */
hooks.applyEvalPolicy = () => {
  const policy = op.evalPolicy();
  if (policy === "refuse") swapEval(nativeEval, guardedEval);
  else swapEval(guardedEval, nativeEval);
  if (policy !== "allow" && !constructorsAreGuarded) {
    constructorsAreGuarded = true;
    guardConstructors();
  }
};
onStart(hooks.applyEvalPolicy);

/**
 * As in DevTools, the agent's script may compile strings until it returns or first waits.
 * @template T
 * @param {() => T} script
 */
export function runExempt(script) {
  swapEval(guardedEval, nativeEval);
  isExempt = true;
  try {
    return script();
  } finally {
    endExemption();
  }
}

export function endExemption() {
  isExempt = false;
  hooks.applyEvalPolicy();
}
