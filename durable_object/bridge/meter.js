// Counts a VM's work, and keeps the clock that its pages see. In production the host's own clock
// stands still while code runs, so both come from the fuel that `kitesurf build` adds to QuickJS.

/** Measured: ordinary scripts burn 100 to 300 in a microsecond, the browser's unit of work. */
const FUEL_PER_UNIT = 150;
const UNITS_PER_MS = 1000;
const MAX_FUEL = 2 ** 31 - 1;
/** How long a script that ignores the interrupt may go on before the engine traps. */
const GRACE_UNITS = 500 * UNITS_PER_MS;
/** Each look at the clock moves it, so that a page's busy-wait is soon over. */
const MS_PER_READING = 0.002;

export class Meter {
  #fuel;
  #tank = 0;
  #allowed = 0;
  #clockAtStart = 0;
  #hostClockAtStart = 0;
  #readings = 0;
  /** Work so far, but for the fuel burnt since the tank was last filled. */
  settled = 0;

  /** @param {WebAssembly.Global} fuel */
  constructor(fuel) {
    this.#fuel = fuel;
    this.start(Number.POSITIVE_INFINITY, Date.now());
  }

  /**
   * @param {number} allowed
   * @param {number} now The page's clock.
   */
  start(allowed, now) {
    this.#allowed = allowed;
    this.#clockAtStart = now;
    this.#hostClockAtStart = Date.now();
    this.#readings = this.settled = 0;
    this.#fill();
  }

  #fill() {
    const units = Math.max(0, this.#allowed + GRACE_UNITS - this.settled);
    this.#fuel.value = this.#tank = Math.floor(Math.min(MAX_FUEL, units * FUEL_PER_UNIT));
  }

  get spent() {
    return this.settled + (this.#tank - this.#fuel.value) / FUEL_PER_UNIT;
  }

  /** Whether the script should be interrupted. */
  poll() {
    this.settled = this.spent;
    this.#fill();
    return this.exhausted;
  }

  get exhausted() {
    return this.spent > this.#allowed;
  }

  /** Counts the work that is left as spent, when Python has found the budget used up. */
  exhaust() {
    this.#allowed = Math.min(this.#allowed, this.spent - 1);
  }

  now() {
    const worked = this.spent / UNITS_PER_MS + MS_PER_READING * this.#readings++;
    return this.#clockAtStart + Math.max(worked, Date.now() - this.#hostClockAtStart);
  }
}
