// The latest answers of the ops that only read. Scripts ask the same things over and over, and a
// crossing to Python costs ten times as much as a look here.

const SLOTS = 256;
const LONGEST_TEXT = 256;

/** @typedef {{ era: number, realm: number, op: number, values: unknown[], answer: any }} Reading */

export class Readings {
  /** @type {(Reading | undefined)[]} */
  #slots = new Array(SLOTS).fill(undefined);
  #era = 0;

  /** Python may have changed something. */
  forget() {
    this.#era++;
  }

  /**
   * @param {number} realm
   * @param {number} op
   * @param {unknown[]} values
   * @param {() => any} ask
   */
  recall(realm, op, values, ask) {
    const slot = hash(op, values) % SLOTS;
    const known = this.#slots[slot];
    const isCurrent = known?.era === this.#era && known.op === op && known.realm === realm;
    if (isCurrent && areEqual(known.values, values)) return known.answer;
    const answer = ask();
    if (isSmall(answer) && values.every(isSmall)) {
      this.#slots[slot] = { era: this.#era, realm, op, values, answer };
    }
    return answer;
  }
}

/** @param {unknown} value */
const isSmall = (value) =>
  typeof value === "string" ? value.length <= LONGEST_TEXT : typeof value !== "object";

/** @type {(first: unknown[], second: unknown[]) => boolean} */
const areEqual = (first, second) =>
  first.length === second.length && first.every((value, index) => value === second[index]);

/** @type {(op: number, values: unknown[]) => number} */
function hash(op, values) {
  let sum = op;
  for (const value of values) {
    const part = typeof value === "string" ? value.length + (value.charCodeAt(0) << 3) : value;
    sum = (Math.imul(sum, 31) + (typeof part === "number" ? part : 0)) | 0;
  }
  return sum >>> 0;
}
