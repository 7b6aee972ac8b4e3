// Stateless host functions, which the guest calls as `service.name(...)`.

import * as bytes from "./bytes.js";
import * as intl from "./intl.js";
import * as keyPairs from "./key-pairs.js";
import * as secretKeys from "./secret-keys.js";
import * as url from "./url.js";

/** @typedef {((...values: any[]) => unknown) & { units?: (...values: any[]) => number }} Service */

/** @type {Record<string, Service>} */
export const services = { ...bytes, ...intl, ...keyPairs, ...secretKeys, ...url };
