// The host's BoringSSL. Its own Web Crypto is asynchronous, and a service cannot wait.

/** Loaded when a page first needs it. @returns {any} */
export const nodeCrypto = () => Reflect.get(globalThis, "process").getBuiltinModule("node:crypto");

/**
 * @param {string} name As Web Crypto spells it.
 */
export const hashName = (name) => name.replace("-", "").toLowerCase();

/**
 * Gives a service the work that it will take, which is charged before it runs.
 * @template {(...values: any[]) => unknown} Service
 * @param {(...values: Parameters<Service>) => number} units
 * @param {Service} service
 */
export const costing = (units, service) => Object.assign(service, { units });
