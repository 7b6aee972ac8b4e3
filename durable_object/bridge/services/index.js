// Stateless host functions, which the guest calls as `service.name(...)`.

import * as bytes from "./bytes.js";
import * as intl from "./intl.js";
import * as url from "./url.js";

/** @type {Record<string, (...values: any[]) => unknown>} */
export const services = { ...bytes, ...intl, ...url };
