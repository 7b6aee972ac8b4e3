// Notices when a page looks for an API that we lack, without making it seem present.

import { engine, onStart, op } from "./kernel.js";

/** @type {Set<string>} */
let missing = new Set();
onStart(() => {
  missing = new Set(op.missingNames());
});

/** @param {string} name As `gaps.py` has it. */
export function noteAskedFor(name) {
  if (missing.delete(name)) op.reportMissing(name);
}

/**
 * @param {object} prototype
 * @param {string} prefix What its members' names start with in `gaps.py`.
 */
export function createWatched(prototype, prefix = "") {
  return engine.newWatcher(prototype, (name) => {
    if (typeof name === "string") noteAskedFor(prefix + name);
  });
}
