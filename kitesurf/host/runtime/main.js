// The Worker as workerd sees it: JavaScript classes that forward to those of `entry.py`.

import { DurableObject, env, WorkerEntrypoint } from "cloudflare:workers";
import { advanceClock } from "./clock.js";
import { collectDeadInstances, measureMemories } from "./collector.js";
import { loader } from "./python.js";

collectDeadInstances();

/**
 * @param {string} name
 * @param {typeof DurableObject | typeof WorkerEntrypoint} Base
 */
function forwardingClass(name, Base) {
  /** @type {WeakMap<object, any>} */
  const instances = new WeakMap();

  class Forwarder extends Base {
    /** @param {ConstructorParameters<typeof DurableObject>} parts */
    constructor(...parts) {
      super(...parts);
      advanceClock();
      instances.set(this, loader.construct(name, ...parts));
    }
  }

  for (const method of JSON.parse(loader.public_methods(name))) {
    Object.assign(Forwarder.prototype, {
      /** @param {unknown[]} values */
      async [method](...values) {
        advanceClock();
        const instance = instances.get(this);
        try {
          return await loader.call(instance, method, ...values);
        } finally {
          // An entrypoint serves one event.
          if (Base === WorkerEntrypoint) instance.destroy();
          else measureMemories();
        }
      },
    });
  }
  return Forwarder;
}

export default forwardingClass("Default", WorkerEntrypoint);
export const Grants = forwardingClass("Grants", DurableObject);

/**
 * The ids of the browser objects that may have tabs in memory.
 * @type {Set<string>}
 */
const browsers = new Set();

export class Browser extends forwardingClass("Browser", DurableObject) {
  /** @param {ConstructorParameters<typeof DurableObject>} parts */
  constructor(...parts) {
    super(...parts);
    browsers.add(String(parts[0].id));
  }
}

async function putBrowsersToSleep() {
  const latestFirst = [...browsers].reverse();
  await Promise.allSettled(
    latestFirst.map((id) => env.BROWSER.get(env.BROWSER.idFromString(id)).sleep()),
  );
}

/** Answers the process that supervises workerd, on a socket of its own. */
export class Control extends WorkerEntrypoint {
  /** @param {Request} request */
  async fetch(request) {
    const { pathname } = new URL(request.url);
    if (pathname === "/sleep") await putBrowsersToSleep();
    return new Response(pathname === "/bytecode" ? loader.new_bytecode() : null);
  }
}
