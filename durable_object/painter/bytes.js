/** @import { Pieces, Scene, Sent } from "./scene.d.ts" */

const PIECE_BYTES = 128 * 1024;

/** Synchronous, unlike `CompressionStream`. @type {any} */
export const zlib = Reflect.get(globalThis, "process").getBuiltinModule("node:zlib");
/** @type {{ Buffer: { compare: (first: Uint8Array, second: Uint8Array) => number } }} */
export const { Buffer } = Reflect.get(globalThis, "process").getBuiltinModule("node:buffer");

/** @param {Pieces} pieces */
export const lengthOf = (pieces) => pieces.reduce((sum, piece) => sum + piece.length, 0);

/**
 * @param {Pieces} pieces
 * @param {Uint8Array} target
 */
export function joined(pieces, target = new Uint8Array(lengthOf(pieces))) {
  let offset = 0;
  for (const piece of pieces) {
    target.set(piece, offset);
    offset += piece.length;
  }
  return target;
}

/** Into pieces that Python can take one at a time. @param {Pieces} parts */
export const cut = (parts) =>
  parts.flatMap((part) =>
    Array.from({ length: Math.ceil(part.length / PIECE_BYTES) }, (_, index) =>
      part.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES),
    ),
  );

/**
 * @param {Sent} sent
 * @returns {Scene}
 */
export const received = ([json, buffers]) => ({ ...JSON.parse(json), buffers });

/**
 * What `make` gives, kept only until the code that is running has ended.
 * @template T
 * @param {() => T} make
 */
export function shortLived(make) {
  /** @type {T | undefined} */
  let kept;
  return () => {
    if (kept === undefined) {
      kept = make();
      queueMicrotask(() => {
        kept = undefined;
      });
    }
    return kept;
  };
}
