// One QuickJS instance's linear memory, and the plain values that cross into and out of it.

/** @typedef {bigint} Value A JSValue: a tag in the high 32 bits, and a payload in the low. */
/** @typedef {string | Uint8Array[]} Text Pieces are UTF-8. */

const Tag = { string: -7, rope: -6, object: -1, int: 0, bool: 1, null: 2, undefined: 3 };
const EXCEPTION_TAG = 6n;
export const NULL = BigInt(Tag.null) << 32n;
export const UNDEFINED = BigInt(Tag.undefined) << 32n;
const FALSE = BigInt(Tag.bool) << 32n;

/** Flags of `JS_Eval`. */
export const Eval = {
  module: 1,
  compileOnly: 1 << 5,
  eager: 1 << 9,
  deferImports: 1 << 10,
};

export const PAGE_BYTES = 64 * 1024;
/** Memory starts with the C stack, which is empty between calls. */
export const STACK_TOP = 512 * 1024;

const MAX_ARRAY_DEPTH = 8;
const MAX_ARRAY_LENGTH = 1 << 20;
const SHORT_STRING = 32;
const LONG_STRING = 1 << 16;
/** The size of a JSString, which its characters follow. */
const STRING_HEADER_BYTES = 16;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const wideDecoder = new TextDecoder("utf-16le", { fatal: true, ignoreBOM: true });

/** The guest's allocator refused. */
export class OutOfMemory extends Error {}

/** The guest gave a value that cannot cross. */
export class NotPlain extends TypeError {}

/** @param {Value} value */
export const isException = (value) => value >> 32n === EXCEPTION_TAG;

/** @param {Value} value */
export const pointerOf = (value) => Number(BigInt.asUintN(32, value));

export class Heap {
  #bytes = new Uint8Array();
  #words = new Int32Array();
  #values = new BigInt64Array();
  /** Sixteen bytes for out-parameters, and eight for the result of the outermost call. */
  scratch = 0;

  /** @param {Record<string, any>} api */
  constructor(api) {
    this.api = api;
  }

  /** Growing the memory empties the old views. */
  #refresh() {
    const { buffer } = this.api.memory;
    this.#bytes = new Uint8Array(buffer);
    this.#words = new Int32Array(buffer);
    this.#values = new BigInt64Array(buffer);
  }

  get bytes() {
    if (this.#bytes.length === 0) this.#refresh();
    return this.#bytes;
  }

  get words() {
    if (this.#bytes.length === 0) this.#refresh();
    return this.#words;
  }

  get values() {
    if (this.#bytes.length === 0) this.#refresh();
    return this.#values;
  }

  /** @param {number} size */
  allocate(size) {
    const address = this.api.allocate(size);
    if (address === 0) throw new OutOfMemory();
    return address;
  }

  /**
   * Copies text in as a C string, which the caller frees, and leaves its length in `scratch`.
   * @param {Text} text
   */
  newText(text) {
    let address, length;
    if (typeof text === "string" && text.length <= SHORT_STRING) {
      address = this.allocate(3 * text.length + 1);
      length = writeWtf8(text, this.bytes, address);
    } else {
      const pieces = typeof text === "string" ? [encodeWtf8(text)] : text;
      address = this.allocate(pieces.reduce((sum, piece) => sum + piece.length, 1));
      length = 0;
      for (const piece of pieces) {
        this.bytes.set(piece, address + length);
        length += piece.length;
      }
    }
    this.bytes[address + length] = 0;
    this.words[this.scratch >> 2] = length;
    return address;
  }

  /**
   * @template T
   * @param {Text} text
   * @param {(address: number, length: number) => T} use
   */
  withText(text, use) {
    const address = this.newText(text);
    const result = use(address, this.words[this.scratch >> 2]);
    this.api.deallocate(address);
    return result;
  }

  /**
   * @param {number} address
   * @param {number} [length] Up to the NUL, if not given.
   */
  readText(address, length = this.api.strlen(address)) {
    const { bytes } = this;
    const end = address + length;
    if (length > SHORT_STRING) {
      try {
        return decoder.decode(bytes.subarray(address, end));
      } catch {
        // It holds a lone surrogate.
      }
    }
    return readWtf8(bytes, address, end);
  }

  /**
   * Reads the value in a cell. Null and undefined are both undefined, which Python takes as None.
   * @param {number} context
   * @param {number} cell
   * @returns {unknown}
   */
  readCell(context, cell) {
    const { words } = this;
    const tag = words[(cell >> 2) + 1];
    return tag === Tag.int ? words[cell >> 2] : this.read(context, this.values[cell >> 3], 0);
  }

  /**
   * @param {number} context
   * @param {Value} value
   * @param {number} depth
   * @returns {unknown}
   */
  read(context, value, depth) {
    const { api } = this;
    switch (Number(value >> 32n)) {
      case Tag.int:
        return Number(BigInt.asIntN(32, value));
      case Tag.bool:
        return value !== FALSE;
      case Tag.null:
      case Tag.undefined:
        return undefined;
      case Tag.string:
        return this.#readLongWideString(pointerOf(value)) ?? this.#readString(context, value);
      case Tag.rope:
        return this.#readString(context, value);
      case Tag.object:
        if (api.JS_IsArray(value)) return this.#readArray(context, value, depth);
        return this.#readBytes(context, value);
      default:
        this.#require(context, api.JS_ToFloat64(context, this.scratch, value) === 0);
        return new Float64Array(api.memory.buffer, this.scratch, 1)[0];
    }
  }

  /**
   * @param {number} context
   * @param {Value} string
   */
  #readString(context, string) {
    const { api } = this;
    const address = api.JS_ToCStringLen2(context, this.scratch, string, 0);
    if (address === 0) throw new OutOfMemory();
    const text = this.readText(address, this.words[this.scratch >> 2]);
    api.JS_FreeCString(context, address);
    return text;
  }

  /**
   * Reads it where it lies: to make a C string, the engine would take 3 bytes more a character.
   * @param {number} address Of a JSString: `len:31 is_wide_char:1`, then `hash:28 kind:2`.
   */
  #readLongWideString(address) {
    const { words } = this;
    const length = words[address >> 2] & 0x7fffffff;
    const isWide = words[address >> 2] < 0;
    if (length < LONG_STRING || !isWide) return null;
    const isSlice = ((words[(address >> 2) + 1] >> 28) & 3) !== 0;
    const start = address + STRING_HEADER_BYTES;
    try {
      return isSlice ? null : wideDecoder.decode(this.bytes.subarray(start, start + 2 * length));
    } catch {
      return null; // It holds a lone surrogate.
    }
  }

  /**
   * @param {number} context
   * @param {boolean} succeeded
   */
  #require(context, succeeded) {
    if (succeeded) return;
    this.api.JS_FreeValue(context, this.api.JS_GetException(context));
    throw new NotPlain("The value is not a number, a string, an array or bytes.");
  }

  /**
   * @param {number} context
   * @param {Value} array
   * @param {number} depth
   */
  #readArray(context, array, depth) {
    const { api } = this;
    api.JS_GetLength(context, array, this.scratch);
    const length = this.words[this.scratch >> 2] >>> 0;
    if (depth >= MAX_ARRAY_DEPTH || length > MAX_ARRAY_LENGTH) {
      throw new NotPlain("The array is too deep or too long.");
    }
    const items = [];
    for (let index = 0; index < length; index++) {
      const item = api.JS_GetPropertyUint32(context, array, index);
      this.#require(context, !isException(item));
      try {
        items.push(this.read(context, item, depth + 1));
      } finally {
        api.JS_FreeValue(context, item);
      }
    }
    return items;
  }

  /**
   * @param {number} context
   * @param {Value} object An ArrayBuffer or a typed array.
   * @returns {Uint8Array}
   */
  #readBytes(context, object) {
    const { api, scratch } = this;
    if (api.JS_IsArrayBuffer(object)) {
      const address = api.JS_GetArrayBuffer(context, scratch, object);
      this.#require(context, !api.JS_HasException(context));
      return this.bytes.slice(address, address + this.words[scratch >> 2]);
    }
    const buffer = api.JS_GetTypedArrayBuffer(context, object, scratch + 4, scratch + 8, 0);
    this.#require(context, !isException(buffer));
    const address = api.JS_GetArrayBuffer(context, scratch, buffer);
    api.JS_FreeValue(context, buffer);
    const [, offset, length] = this.words.subarray(scratch >> 2);
    return this.bytes.slice(address + offset, address + offset + length);
  }

  /**
   * @param {number} context
   * @param {unknown} value A primitive, bytes, or anything that JSON can hold.
   * @returns {Value}
   */
  write(context, value) {
    const { api } = this;
    switch (typeof value) {
      case "undefined":
        return NULL;
      case "boolean":
        return value ? FALSE + 1n : FALSE;
      case "number":
        if (value > 0 && (value | 0) === value) return BigInt(value); // An int's tag is 0.
        return api.JS_NewNumber(context, value);
      case "bigint":
        return api.JS_NewNumber(context, Number(value));
      case "string":
        return this.writeText(context, value);
    }
    if (value instanceof ArrayBuffer) return this.#writeBytes(context, new Uint8Array(value));
    if (value instanceof Uint8Array) return this.#writeBytes(context, value);
    return this.parseJson(context, JSON.stringify(value));
  }

  /**
   * @param {number} context
   * @param {Text} text
   * @returns {Value}
   */
  writeText(context, text) {
    const address = this.newText(text);
    const string = this.api.JS_NewStringLen(context, address, this.words[this.scratch >> 2]);
    this.api.deallocate(address);
    return string;
  }

  /**
   * @param {number} context
   * @param {Uint8Array} bytes
   * @returns {Value}
   */
  #writeBytes(context, bytes) {
    const buffer = this.api.JS_NewArrayBufferCopy(context, 0, bytes.length);
    if (isException(buffer)) throw new OutOfMemory();
    const address = this.api.JS_GetArrayBuffer(context, this.scratch, buffer);
    this.bytes.set(bytes, address);
    return buffer;
  }

  /**
   * @param {number} context
   * @param {string} json
   * @returns {Value}
   */
  parseJson(context, json) {
    return this.withText(json, (address, length) =>
      this.api.JS_ParseJSON(context, address, length, address + length),
    );
  }

  /**
   * @param {number} context
   * @param {Value} object
   * @param {string} name
   * @returns {Value}
   */
  get(context, object, name) {
    return this.withText(name, (key) => this.api.JS_GetPropertyStr(context, object, key));
  }

  /**
   * Takes ownership of `value`.
   * @param {number} context
   * @param {Value} object
   * @param {string} name
   * @param {Value} value
   */
  set(context, object, name, value) {
    this.withText(name, (key) => this.api.JS_SetPropertyStr(context, object, key, value));
  }
}

/**
 * UTF-8 that keeps lone surrogates: https://wtf-8.codeberg.page/
 * @param {string} text
 */
function encodeWtf8(text) {
  if (text.isWellFormed()) return encoder.encode(text);
  const bytes = new Uint8Array(3 * text.length);
  return bytes.subarray(0, writeWtf8(text, bytes, 0));
}

/**
 * @param {string} text
 * @param {Uint8Array} bytes
 * @param {number} start
 * @returns {number} How many bytes were written.
 */
function writeWtf8(text, bytes, start) {
  let at = start;
  for (let index = 0; index < text.length; index++) {
    const point = /** @type {number} */ (text.codePointAt(index));
    if (point < 0x80) {
      bytes[at++] = point;
      continue;
    }
    const trailing = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    bytes[at++] = (0xff80 >> trailing) | (point >> (6 * trailing));
    for (let shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
      bytes[at++] = 0x80 | ((point >> shift) & 0x3f);
    }
    if (trailing === 3) index++;
  }
  return at - start;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} end
 */
function readWtf8(bytes, start, end) {
  let text = "";
  for (let at = start; at < end; ) {
    const lead = bytes[at++];
    if (lead < 0x80) {
      text += String.fromCharCode(lead);
      continue;
    }
    const trailing = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    let point = lead & (0x3f >> trailing);
    for (let count = 0; count < trailing; count++) point = (point << 6) | (bytes[at++] & 0x3f);
    text += String.fromCodePoint(point);
  }
  return text;
}
