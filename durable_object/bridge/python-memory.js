// Keeps Python's memory, which never shrinks, from growing further than it needs.

import { PAGE_BYTES } from "./heap.js";

const LARGEST_STEP_BYTES = 2 * 1024 * 1024;
const SMALLER_TRIES = 2;

/**
 * Emscripten asks for a fifth more than it has. Refused, it asks for a tenth, and then for a
 * twentieth, and each time for what it needs if that is more.
 * @param {WebAssembly.Memory} memory
 */
export function growInSmallSteps(memory) {
  const grow = memory.grow.bind(memory);
  let refusals = 0;
  memory.grow = (pages) => {
    if (pages * PAGE_BYTES > LARGEST_STEP_BYTES && refusals++ < SMALLER_TRIES) {
      throw new RangeError("Ask for less.");
    }
    refusals = 0;
    return grow(pages);
  };
}
