// The modules that Cloudflare's runtime gives to the `workers` SDK.

import * as cloudflareWorkersModule from "cloudflare:workers";

/** @typedef {{ waitUntil(work: any): void }} Context */

/** @type {WeakSet<Context>} */
const patchedContexts = new WeakSet();

/**
 * Keeps a Python awaitable alive until it ends: Pyodide destroys an argument's proxy on return.
 * @param {Context} context
 */
function patchWaitUntil(context) {
  if (patchedContexts.has(context)) return;
  patchedContexts.add(context);
  const waitUntil = context.waitUntil.bind(context);
  context.waitUntil = (work) => {
    const copy = work.copy?.();
    waitUntil(Promise.resolve(copy ?? work).finally(() => copy?.destroy()));
  };
}

export const sdkModules = {
  _pyodide_entrypoint_helper: {
    cloudflareWorkersModule,
    patchWaitUntil,
    doAnImport: (/** @type {string} */ name) => import(name),
  },
  _cloudflare_compat_flags: {
    python_request_headers_preserve_commas: true,
    python_workflows_implicit_dependencies: true,
  },
};
