// Dedicated workers. https://html.spec.whatwg.org/multipage/workers.html

import { ErrorEvent } from "../dom/errors.js";
import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { engine, hooks, op, realm } from "../kernel.js";
import { FileReaderSync } from "../file-api/file-reader.js";
import { deliverMessage } from "../messaging/message-event.js";
import { serialize, transferOption } from "../messaging/structured-clone.js";
import { expose, include, interfaces, requireArguments, toDictionary } from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";
import { locationParts } from "./location.js";

const { global } = realm;

/** @type {Map<number, Worker>} */
const workers = new Map();

class Worker extends EventTarget {
  #id;

  /** @param {unknown} url */
  constructor(url, options = {}) {
    requireArguments(arguments.length, 1);
    super();
    const { name = "", type = "classic" } = toDictionary(options);
    this.#id = op.startWorker(`${url}`, `${name}`, type === "module");
    workers.set(this.#id, this);
  }

  /** @param {unknown} message */
  postMessage(message, options = undefined) {
    requireArguments(arguments.length, 1);
    op.postToWorker(this.#id, serialize(message, transferOption(options)));
  }

  terminate() {
    workers.delete(this.#id);
    op.terminateWorker(this.#id);
  }
}
defineEventHandlers(Worker.prototype, ["error", "message", "messageerror"]);
expose({ Worker });

/** @param {string} text As `reportException` logs it. */
function errorInit(text) {
  const [, message = text, filename, lineno, colno] =
    /^(.*) \((\S*):(\d+):(\d+)\)$/s.exec(text) ?? [];
  return { message, filename, lineno, colno, cancelable: true };
}

/** @type {(id: number, kind: string, message: string) => void} */
hooks.receiveFromWorker = (id, kind, message) => {
  const worker = workers.get(id);
  if (worker === undefined) return;
  if (kind === "message") deliverMessage(worker, message, {});
  else if (kind === "error") fireEvent(worker, "error", ErrorEvent, errorInit(message));
  else fireEvent(worker, "error");
};

/** @param {string} message */
hooks.receiveFromOwner = (message) => deliverMessage(global, message, {});

/** What a worker keeps of the Web APIs that a window has. */
const WORKER_GLOBALS = new RegExp(
  `^(?:${`Abort\\w+ Blob BroadcastChannel \\w+QueuingStrategy \\w+Stream\\w* Crypto\\w* SubtleCrypto
  (?:Close|Custom|Error|Message|Progress|PromiseRejection|SecurityPolicyViolation)?Event
  Event(?:Source|Target) DOM(?:Matrix|Point|Quad|Rect)\\w*
  Canvas(?:Gradient|Pattern) Offscreen\\w+ Image(?:Bitmap|Data) Path2D TextMetrics createImageBitmap
  IDB\\w+ indexedDB DOMStringList Cache(?:Storage)? caches Lock(?:Manager)? StorageManager
  File(?:List|Reader)? FormData Headers Intl Message(?:Channel|Port) Performance\\w* Request Response
  Text(?:De|En)coder URL\\w* WebAssembly WebSocket Worker XMLHttpRequest\\w* (?:clear|set)(?:Interval|Timeout) console crypto
  crossOriginIsolated fetch isSecureContext navigator on(?:error|message|messageerror|rejectionhandled|unhandledrejection)
  (?:cancel|request)AnimationFrame Notification origin Permission\\w+ performance reportError self structuredClone`.replace(
    /\s+/g,
    "|",
  )})$`,
);

const WINDOW_NAVIGATOR = `clipboard cookieEnabled doNotTrack geolocation javaEnabled maxTouchPoints
  mimeTypes pdfViewerEnabled plugins productSub sendBeacon userActivation vendor vendorSub webdriver`;

function workerLocation() {
  const { username: _name, password: _password, ...parts } = locationParts();
  const { prototype, create } = defineRecord("WorkerLocation", parts);
  include(prototype, { toString: () => parts.href });
  return create();
}

/**
 * Every VM starts as a copy of one that holds a window, so a worker's sheds what it must not have.
 * @param {string} name
 */
hooks.becomeWorker = (name) => {
  for (const key of Object.getOwnPropertyNames(global)) {
    const isWebApi = !realm.languageGlobals.includes(key);
    if (isWebApi && !WORKER_GLOBALS.test(key)) Reflect.deleteProperty(global, key);
  }
  class WorkerGlobalScope extends EventTarget {}
  class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}
  expose({ WorkerGlobalScope, DedicatedWorkerGlobalScope, FileReaderSync });
  Object.setPrototypeOf(global, interfaces.DedicatedWorkerGlobalScope.prototype);
  const { Navigator } = interfaces;
  for (const key of WINDOW_NAVIGATOR.split(/\s+/)) delete Navigator.prototype[key];
  expose({ WorkerNavigator: Navigator });
  include(global, {
    name,
    location: workerLocation(),
    /** @param {unknown} message */
    postMessage(message, options = undefined) {
      requireArguments(arguments.length, 1);
      op.postToOwner(serialize(message, transferOption(options)));
    },
    close() {
      op.closeWorker();
    },
    /** @param {unknown[]} urls */
    importScripts(...urls) {
      for (const url of urls) {
        awaitImport(op.fetchImport(`${url}`));
        op.importScript(`${url}`);
        if (importErrors.length > 0) throw importErrors.pop();
      }
    },
  });
};

/** @param {number} fetchId */
function awaitImport(fetchId) {
  if (!fetchId) return;
  if (op.beginWaiting(fetchId, 0)) {
    engine.suspend();
    op.endWaiting(fetchId);
  }
  op.abortFetch(fetchId);
}

/** What the script that `importScripts` is running has thrown. @type {unknown[]} */
const importErrors = [];

hooks.failImport = (error) => void importErrors.push(error);
