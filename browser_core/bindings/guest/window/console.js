// https://console.spec.whatwg.org/

import { isNode } from "../dom/wrappers.js";
import { op, realm } from "../kernel.js";
import { isObject } from "../webidl/index.js";

const MAX_DEPTH = 2;
const MAX_MEMBERS = 20;

/**
 * A short text for any value. It reads no getter of the page's.
 * @param {any} value
 * @returns {string}
 */
export function inspect(value, depth = 0) {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value.slice(0, 200));
  if (typeof value === "function") return `[function ${value.name}]`;
  if (!isObject(value)) return String(value);
  if (isNode(value)) return `<${value.nodeName.toLowerCase()}${value.id ? `#${value.id}` : ""}>`;
  if (value instanceof Error || value instanceof Date || value instanceof RegExp) return `${value}`;
  const isArray = Array.isArray(value);
  if (depth > MAX_DEPTH) return isArray ? "[…]" : "{…}";
  const keys = isArray ? Object.keys(value.slice(0, MAX_MEMBERS + 1)) : Object.keys(value);
  const members = keys.slice(0, MAX_MEMBERS).map((key) => {
    const text = inspect(Object.getOwnPropertyDescriptor(value, key)?.value, depth + 1);
    return isArray ? text : `${key}: ${text}`;
  });
  if (keys.length > MAX_MEMBERS) members.push("…");
  if (isArray) return `[${members.join(", ")}]`;
  const tag = value[Symbol.toStringTag];
  return `${typeof tag === "string" ? `${tag} ` : ""}{${members.join(", ")}}`;
}

/**
 * https://console.spec.whatwg.org/#formatter
 * @param {any[]} values
 */
function format(values) {
  if (typeof values[0] !== "string") return values.map((value) => inspect(value)).join(" ");
  const [template, ...rest] = values;
  const text = template.replace(/%[sdifoOc]/g, (specifier) => {
    if (rest.length === 0) return specifier;
    const value = rest.shift();
    if (specifier === "%c") return "";
    if (specifier === "%f") return String(Number.parseFloat(inspect(value)));
    return "%d%i".includes(specifier)
      ? String(Number.parseInt(inspect(value), 10))
      : inspect(value);
  });
  return [text, ...rest.map((value) => inspect(value))].join(" ");
}

/** @type {(level: string, values: unknown[], type?: string) => void} */
function log(level, values, type = level === "warn" ? "warning" : level) {
  let text = "[a value that cannot be shown]";
  try {
    if (realm.inspector) return realm.inspector.log(type, values);
    text = format(values);
  } catch {
    // A proxy of the page's may throw, and logging never does.
  }
  op.logConsole(level, text);
}

/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const timers = new Map();

/** @param {string} label */
function logTime(label) {
  const start = timers.get(label);
  if (start !== undefined) log("log", [`${label}: ${Date.now() - start} ms`]);
}

/** @type {Record<string, (...values: any[]) => void>} */
const console = {
  assert(condition = false, ...values) {
    if (!condition) log("error", ["Assertion failed:", ...values]);
  },
  count(label = "default") {
    counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
    log("log", [`${label}: ${counts.get(`${label}`)}`]);
  },
  countReset: (label = "default") => void counts.delete(`${label}`),
  time: (label = "default") => void timers.set(`${label}`, Date.now()),
  timeLog: (label = "default") => logTime(`${label}`),
  timeEnd(label = "default") {
    logTime(`${label}`);
    timers.delete(`${label}`);
  },
  // These arrange what a person sees in developer tools; the agent's log is kept as it is.
  clear() {},
  groupEnd() {},
  profile() {},
  profileEnd() {},
  timeStamp() {},
};

for (const name of "debug error info warn".split(" ")) {
  console[name] = (...values) => log(name, values);
}
for (const name of "dir dirxml group groupCollapsed log table trace".split(" ")) {
  console[name] = (...values) => log("log", values, name.replace("group", "startGroup"));
}
for (const [value, method] of Object.entries(console))
  Object.defineProperty(method, "name", { value });

Object.defineProperty(console, Symbol.toStringTag, { value: "console", configurable: true });
Object.defineProperty(realm.global, "console", {
  value: console,
  writable: true,
  configurable: true,
});
