// Large values cross in pieces: see `bindings/web/pieces.py`.

import { op } from "../kernel.js";

/** Stored values are cut at this length, so it never changes. */
export const PIECE_LENGTH = 256 * 1024;

/**
 * @param {string} text
 * @returns {number} How many pieces it made.
 */
export function stagePieces(text) {
  let count = 0;
  for (; count * PIECE_LENGTH < text.length; count++) {
    op.stagePiece(text.slice(count * PIECE_LENGTH, (count + 1) * PIECE_LENGTH));
  }
  return count;
}

/** @param {(index: number) => string | null} read */
export function joinPieces(read) {
  const pieces = [];
  for (let piece = read(0); piece !== null; piece = read(pieces.length)) pieces.push(piece);
  return pieces.join("");
}
