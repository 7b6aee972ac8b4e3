// The Worker's `fetch`. workerd's own reaches public addresses only, whatever a name resolves to;
// its rules cannot name a port, so the allowed local origins go through a second network.

import { env } from "cloudflare:workers";
import { advanceClock } from "./clock.js";

const publicFetch = fetch;
const localOrigins = new Set(
  env.HOST_OPTIONS.localOrigins.map((origin) => URL.parse(origin)?.origin),
);

/** @type {typeof fetch} */
export async function workerFetch(resource, options) {
  const request = new Request(resource, options);
  try {
    if (!localOrigins.has(new URL(request.url).origin)) return await publicFetch(request);
    // A redirect that was followed there could reach any other local origin.
    return await env.HOST_LOCAL_NETWORK.fetch(request, { redirect: "manual" });
  } finally {
    advanceClock();
  }
}
