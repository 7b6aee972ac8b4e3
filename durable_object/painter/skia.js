// An instance of CanvasKit, with a cap on its memory and on its work.

import initialize from "canvaskit-glue";
import compiled from "./canvaskit.wasm";

/** @import { CanvasKit } from "canvaskit-wasm" */

const PAGE_BYTES = 65536;
/** Measured: a turn of one of Skia's loops takes 13 to 50 ns, and up to 90 in a shader. */
const FUEL_PER_UNIT = 25;

export class OutOfMemory extends Error {}

export class Skia {
  /** @type {CanvasKit} */
  kit;
  /** @type {any} */
  #exports;
  #memory;
  #tank = 0;
  #limit = Number.POSITIVE_INFINITY;

  constructor() {
    const kit = {
      /** @param {WebAssembly.Imports} imports */
      instantiate: (imports) => {
        const instance = new WebAssembly.Instance(compiled, imports);
        this.#exports = instance.exports;
        this.allow(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
        return instance;
      },
    };
    initialize(kit);
    this.kit = /** @type {any} */ (kit);
    const [memory] = Object.values(this.#exports).filter(
      (each) => each instanceof WebAssembly.Memory,
    );
    const grow = memory.grow.bind(memory);
    // The glue turns this error into a failed allocation.
    memory.grow = (pages) => {
      if (this.size + pages * PAGE_BYTES > this.#limit) throw new OutOfMemory();
      return grow(pages);
    };
    this.#memory = memory;
  }

  /**
   * @param {number} work
   * @param {number} memoryBytes
   */
  allow(work, memoryBytes) {
    this.#exports.fuel.value = this.#tank = Math.min(2 ** 31 - 1, Math.floor(work * FUEL_PER_UNIT));
    this.#limit = memoryBytes;
  }

  /** For work that JavaScript does beside Skia. @param {number} units */
  charge(units) {
    const { fuel } = this.#exports;
    fuel.value = Math.max(fuel.value - units * FUEL_PER_UNIT, -1);
    if (this.isOutOfFuel) throw new RangeError("The picture takes too much work.");
  }

  get size() {
    return this.#memory.buffer.byteLength;
  }

  get work() {
    return Math.ceil((this.#tank - this.#exports.fuel.value) / FUEL_PER_UNIT);
  }

  get isOutOfFuel() {
    return this.#exports.fuel.value < 0;
  }

  /**
   * Whether so much could be allocated. Skia gives up altogether on some allocations that fail.
   * @param {number} bytes
   */
  hasRoomFor(bytes) {
    const { _malloc, _free } = /** @type {any} */ (this.kit);
    const address = bytes < this.#limit ? _malloc(bytes) : 0;
    _free(address);
    return address !== 0;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  surface(width, height, isWhite = false) {
    const { kit } = this;
    // CanvasKit's own surfaces are not premultiplied, which keeps Skia off its fast paths.
    const info = { ...this.plainRgba(width, height), alphaType: kit.AlphaType.Premul };
    const memory = kit.Malloc(Uint8Array, 4 * width * height);
    const surface = memory.byteOffset && kit.MakeRasterDirectSurface(info, memory, 4 * width);
    if (!surface) throw new OutOfMemory();
    const pixels = () => /** @type {Uint8Array} */ (memory.toTypedArray());
    pixels().fill(isWhite ? 255 : 0);
    const dispose = () => {
      surface.delete();
      kit.Free(memory);
    };
    return Object.assign(surface, { pixels, dispose });
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  plainRgba(width, height) {
    const { AlphaType, ColorSpace, ColorType } = this.kit;
    const format = { alphaType: AlphaType.Unpremul, colorType: ColorType.RGBA_8888 };
    return { width, height, colorSpace: ColorSpace.SRGB, ...format };
  }
}
