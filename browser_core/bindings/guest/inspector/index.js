// The guest's half of https://chromedevtools.github.io/devtools-protocol/tot/Runtime/

import { idOf, isNode, wrap } from "../dom/wrappers.js";
import { engine, hooks, op, realm, shared } from "../kernel.js";
import { runExempt } from "../window/content-policy.js";
import { JsonWriter, toJson } from "./json.js";
import { notePlatform } from "./platform.js";
import {
  callFramesOf,
  describePrimitive,
  fromArgument,
  groupOf,
  heldValue,
  release,
  releaseOne,
  toLoggedObject,
  toRemoteObject,
} from "./remote-objects.js";
import { originalOf, worldAt } from "./worlds.js";

const { apply, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { parse } = JSON;
const { then } = Promise.prototype;

/** A context's id is its world's index and a multiple of this, as in `cdp/contexts.py`. */
const MAX_WORLDS = 32;

/** @typedef {{context: number, params: any, answer: (result: object) => void}} Question */

/** @param {number} context */
const worldOf = (context) => worldAt(context % MAX_WORLDS);

/** @type {(error: unknown, context: number, group: string) => object} */
function exceptionDetails(error, context, group) {
  const exception = toRemoteObject(error, context, group);
  const callFrames = exception.subtype === "error" ? callFramesOf(error) : [];
  const { lineNumber = 0, columnNumber = 0 } = callFrames[0] ?? {};
  const place = { lineNumber, columnNumber, stackTrace: { callFrames } };
  return { exceptionId: 1, text: "Uncaught", exception, ...place };
}

/**
 * @param {Question} question
 * @param {() => unknown} compute
 */
function run({ context, params, answer }, compute) {
  const group = params.objectGroup ?? groupOf(params.objectId);
  const succeed = (/** @type {any} */ value) => {
    if (!params.returnByValue) answer({ result: toRemoteObject(value, context, group) });
    else answer({ result: describePrimitive(value) ?? { type: typeof value, value } });
  };
  const fail = (/** @type {unknown} */ error) => {
    const details = /** @type {any} */ (exceptionDetails(error, context, group));
    answer({ result: details.exception, exceptionDetails: details });
  };
  let value;
  shared.callbackDepth++;
  try {
    value = runExempt(compute);
  } catch (error) {
    return fail(error);
  } finally {
    shared.callbackDepth--;
  }
  const isPromise = typeof value === "object" && value && engine.className(value) === "Promise";
  if (params.awaitPromise && isPromise) apply(then, value, [succeed, fail]);
  else succeed(value);
}

/** @type {Record<string, (question: Question) => void>} */
const METHODS = {
  evaluate(question) {
    const { evaluate } = worldOf(question.context);
    run(question, () => evaluate(question.params.expression));
  },
  callFunctionOn(question) {
    const { functionDeclaration, objectId, arguments: given } = question.params;
    const { evaluate, global } = worldOf(question.context);
    const receiver = objectId === undefined ? global : heldValue(objectId);
    /** @type {unknown[]} */
    const values = [];
    for (let index = 0; index < given.length; index++) values[index] = fromArgument(given[index]);
    run(question, () => apply(evaluate(`(${functionDeclaration}\n)`), receiver, values));
  },
  awaitPromise(question) {
    const promise = heldValue(question.params.objectId);
    run(question, () => promise);
  },
  getProperties({ context, params, answer }) {
    const remote = (/** @type {unknown} */ value) =>
      toRemoteObject(value, context, groupOf(params.objectId));
    const object = heldValue(params.objectId);
    const result = new Map();
    for (
      let owner = object;
      owner !== null;
      owner = params.ownProperties ? null : getPrototypeOf(owner)
    ) {
      for (const key of ownKeys(owner)) {
        const { get, set, value, ...flags } = getOwnPropertyDescriptor(owner, key) ?? {};
        if (result.has(key)) continue;
        const parts =
          get || set ? { get: remote(get), set: remote(set) } : { value: remote(value) };
        result.set(key, { name: key.toString(), isOwn: owner === object, ...flags, ...parts });
      }
    }
    answer({ result: [...result.values()] });
  },
  releaseObject({ params, answer }) {
    releaseOne(params.objectId);
    answer({});
  },
  releaseObjectGroup({ params, answer }) {
    release((_, group) => group === params.objectGroup);
    answer({});
  },
  resolveNode({ context, params, answer }) {
    const node = worldOf(context).mirror(wrap(params.node));
    answer({ object: toRemoteObject(node, context, params.objectGroup) });
  },
  requestNode({ params, answer }) {
    const value = originalOf(heldValue(params.objectId));
    if (!isNode(value)) throw new Error("Object id doesn't reference a Node");
    answer({ node: idOf(value) });
  },
  addBinding({ context, params: { name }, answer }) {
    worldOf(context).global[name] ??= (/** @type {unknown} */ payload) => {
      if (typeof payload !== "string") throw new Error("Invalid arguments: should be one string.");
      op.tellInspector("bindingCalled", toJson({ name, payload, executionContextId: context }));
    };
    answer({});
  },
};

hooks.askGuest = (id, context, method, params) => {
  const refuse = (/** @type {any} */ error) => op.refuseInspector(id, `${error?.message}`);
  const answer = (/** @type {object} */ result) => {
    try {
      const writer = new JsonWriter((piece) => op.answerInspector(id, piece, false));
      op.answerInspector(id, writer.write(result).text, true);
    } catch (error) {
      refuse(error);
    }
  };
  try {
    METHODS[method]({ context, params: parse(params), answer });
  } catch (error) {
    refuse(error);
  }
};

hooks.beginInspection = (context) => {
  notePlatform();
  release(() => true);
  realm.inspector = {
    /** @type {(type: string, values: unknown[]) => void} */
    log(type, values) {
      const args = values.map((value) => toLoggedObject(value, context));
      op.tellInspector("consoleAPICalled", toJson({ type, args, executionContextId: context }));
    },
    /** @param {unknown} error */
    noteException(error) {
      const details = { exceptionDetails: exceptionDetails(error, context, "console") };
      op.tellInspector("exceptionThrown", toJson(details));
    },
  };
};
