// Stateless host functions, which the guest calls as `service.name(...)`.

import * as url from "./url.js";

/** @type {Record<string, (...values: any[]) => unknown>} */
export const services = { ...url };
