// A VM's memory in pieces that fit a row of SQLite.

import { STACK_TOP } from "./heap.js";

/** @import { Machine } from "./machine.js" */

const CHUNK_BYTES = 1024 * 1024;

/**
 * @param {Machine} machine
 * @param {number} index
 */
function chunk(machine, index) {
  const start = STACK_TOP + index * CHUNK_BYTES;
  return machine.heap.bytes.subarray(start, start + CHUNK_BYTES);
}

/**
 * Tells a chunk that has changed, or been damaged. Nobody gains by forging it.
 * @param {Uint8Array} bytes
 */
function digest({ buffer, byteOffset, length }) {
  const words = new Int32Array(buffer, byteOffset, length >> 2);
  let [low, high] = [length, 0];
  for (let index = 0; index < words.length; index++) {
    low = Math.imul(low ^ words[index], 0x9e3779b1);
    low ^= low >>> 15;
    high = (Math.imul(high, 31) + low) | 0;
  }
  return `${low}:${high}`;
}

/**
 * @param {Machine} machine
 * @returns {string} A digest for each chunk, as JSON.
 */
export function chunkDigests(machine) {
  const length = Math.ceil((machine.size - STACK_TOP) / CHUNK_BYTES);
  return JSON.stringify(Array.from({ length }, (_, index) => digest(chunk(machine, index))));
}

/**
 * @param {Machine} machine
 * @param {number} index
 */
export function readChunk(machine, index) {
  return chunk(machine, index).slice().buffer;
}

/**
 * @param {Machine} machine
 * @param {Iterable<{ part: number, value: ArrayBuffer }>} rows A cursor, read one row at a time.
 */
export function writeChunks(machine, rows) {
  for (const { part, value } of rows) {
    const target = chunk(machine, part);
    target.set(new Uint8Array(value).subarray(0, target.length));
  }
}
