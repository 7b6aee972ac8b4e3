// What stands around the Worker, in an isolate of its own.

import { env, WorkerEntrypoint } from "cloudflare:workers";

const localOrigins = new Set(env.LOCAL_ORIGINS.map((origin) => URL.parse(origin)?.origin));

/**
 * Takes each hop of the Worker's `fetch`. workerd's own reaches public addresses only, whatever a
 * name resolves to; its rules cannot name a port, so allowed local origins take a second network.
 */
export class Outbound extends WorkerEntrypoint {
  /** @param {Request} request */
  fetch(request) {
    const network = localOrigins.has(new URL(request.url).origin) ? env.LOCAL_NETWORK : globalThis;
    // A redirect that was followed here could reach any other local origin.
    return network.fetch(request, { redirect: "manual" });
  }
}

/** Answers the process that supervises workerd, once the browsers that it names are asleep. */
export class Control extends WorkerEntrypoint {
  /** @param {Request} request */
  async fetch(request) {
    const ids = new URL(request.url).searchParams.getAll("sleep");
    await Promise.allSettled(
      ids.map((id) => env.BROWSER.get(env.BROWSER.idFromString(id)).sleep()),
    );
    return new Response();
  }
}
