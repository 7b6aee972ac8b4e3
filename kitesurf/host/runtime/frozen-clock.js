// On Cloudflare the clocks move only after I/O. Once this is imported, they do the same here.

const real = { dateNow: Date.now, performanceNow: performance.now.bind(performance) };
const { fetch: realFetch, setTimeout: realSetTimeout } = globalThis;
let dateNow = 0;
let performanceNow = 0;

/** Lets the frozen clocks catch up. Call it whenever I/O hands control back. */
export function advanceClock() {
  dateNow = real.dateNow();
  performanceNow = real.performanceNow();
}

Date.now = () => dateNow;
Object.defineProperty(performance, "now", { value: () => performanceNow });
Object.assign(globalThis, {
  /** @type {typeof fetch} */
  fetch: (resource, options) => realFetch(resource, options).finally(advanceClock),

  /** @type {(callback: () => void, delay?: number) => number} */
  setTimeout(callback, delay = 0) {
    const dueDate = dateNow + delay;
    const duePerformance = performanceNow + delay;
    return realSetTimeout(() => {
      // A timer's callback sees the time that it was set for, not the time that has passed.
      dateNow = Math.max(dateNow, dueDate);
      performanceNow = Math.max(performanceNow, duePerformance);
      callback();
    }, delay);
  },
});
