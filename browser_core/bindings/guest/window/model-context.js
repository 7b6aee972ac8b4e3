// https://webmachinelearning.github.io/webmcp/

import { signalSlot } from "../dom/abort.js";
import { eventSlot } from "../dom/event.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { hooks, onStart, op } from "../kernel.js";
import { queueTask } from "../tasks.js";
import { expose, INTERNAL, include, interfaces, requireInternal } from "../webidl/index.js";
import { reportOutcome } from "./evaluation.js";

const { parse, stringify } = JSON;
const NAME = /^[\w.-]{1,128}$/;

/** @type {Map<string, (input: unknown) => unknown>} */
const executors = new Map();

class ModelContext extends EventTarget {
  /** @param {unknown[]} token */
  constructor(...token) {
    requireInternal(token[0]);
    super();
  }

  /**
   * @param {any} tool
   * @param {any} [options]
   */
  async registerTool(tool, options = undefined) {
    const { annotations, description, execute, inputSchema, name: givenName } = tool;
    if (givenName === undefined || description === undefined || typeof execute !== "function") {
      throw new TypeError("A tool needs a name, a description and an execute function.");
    }
    const name = `${givenName}`;
    if (executors.has(name) || !NAME.test(name) || `${description}` === "") {
      const problem = "The tool's name is taken or invalid, or its description is empty.";
      throw new DOMException(problem, "InvalidStateError");
    }
    const schema = inputSchema === undefined ? "" : stringify(inputSchema);
    if (schema === undefined) throw new TypeError("The input schema is not JSON.");
    const signal = options?.signal;
    if (signal !== undefined) signalSlot.get(signal);
    signal?.throwIfAborted();
    op.registerPageTool(name, `${description}`, schema, Boolean(annotations?.readOnlyHint));
    executors.set(name, execute);
    queueTask(() => fireEvent(this, "toolchange"));
    signal?.addEventListener("abort", () => {
      op.unregisterPageTool(name);
      executors.delete(name);
      queueTask(() => fireEvent(this, "toolchange"));
    });
  }
}

expose({ ModelContext });
defineEventHandlers(ModelContext.prototype, ["toolchange"]);

const modelContext = new ModelContext(INTERNAL);
onStart(() => {
  if (op.isSecureContext()) return;
  Reflect.deleteProperty(interfaces.Document.prototype, "modelContext");
  Reflect.deleteProperty(globalThis, "ModelContext");
});

include(interfaces.Document.prototype, {
  get modelContext() {
    return modelContext;
  },
});

include(interfaces.SubmitEvent.prototype, {
  /** @param {unknown} response */
  respondWith(response) {
    if (!eventSlot.get(this).cancelled) {
      throw new DOMException("preventDefault() must be called first.", "InvalidStateError");
    }
    reportOutcome(op.promiseToolResponse(), () => response);
  },
});

hooks.runPageTool = (name, input, id) =>
  void reportOutcome(id, () => executors.get(name)?.(parse(input)));
