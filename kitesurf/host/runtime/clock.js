// On Cloudflare the clocks move only after I/O. With `--freeze-clock` they do the same here.

import { env } from "cloudflare:workers";

const realDateNow = Date.now;
const realPerformanceNow = performance.now.bind(performance);
let dateNow = 0;
let performanceNow = 0;

/** Lets the frozen clocks catch up. Call it whenever I/O hands control back. */
export function advanceClock() {
  dateNow = realDateNow();
  performanceNow = realPerformanceNow();
}

function freezeClock() {
  Date.now = () => dateNow;
  Object.defineProperty(performance, "now", { value: () => performanceNow });
  const realSetTimeout = setTimeout;
  /** @type {(callback: Function, delay?: number, ...rest: unknown[]) => number} */
  const advancingSetTimeout = (callback, delay = 0, ...rest) => {
    const dueDate = dateNow + delay;
    const duePerformance = performanceNow + delay;
    return realSetTimeout(() => {
      // A timer's callback sees the time that it was set for, not the time that has passed.
      dateNow = Math.max(dateNow, dueDate);
      performanceNow = Math.max(performanceNow, duePerformance);
      callback(...rest);
    }, delay);
  };
  Object.assign(globalThis, { setTimeout: advancingSetTimeout });
}

if (env.HOST_OPTIONS.freezeClock) freezeClock();
