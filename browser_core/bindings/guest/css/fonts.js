// https://drafts.csswg.org/css-font-loading/. Like images, fonts report as loaded unfetched.

import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget } from "../dom/event-target.js";
import { op } from "../kernel.js";
import {
  expose,
  INTERNAL,
  include,
  interfaces,
  requireArguments,
  requireInternal,
  sameObject,
  toDictionary,
} from "../webidl/index.js";

const DESCRIPTORS = {
  family: "",
  style: "normal",
  weight: "normal",
  stretch: "normal",
  unicodeRange: "U+0-10FFFF",
  variant: "normal",
  featureSettings: "normal",
  display: "auto",
};

class FontFace {
  /** @type {Record<string, string>} */
  #descriptors = {};
  #status;
  /** @type {PromiseWithResolvers<FontFace>} */
  #loaded = Promise.withResolvers();

  /**
   * @param {string} family
   * @param {unknown} source
   * @param {unknown} descriptors
   */
  constructor(family, source, descriptors = undefined) {
    requireArguments(arguments.length, 2);
    /** @type {Record<string, unknown>} */
    const given = { ...toDictionary(descriptors), family };
    for (const [name, value] of Object.entries(DESCRIPTORS)) {
      this.#descriptors[name] = `${given[name] ?? value}`;
    }
    this.#status = "unloaded";
    if (typeof source !== "string") this.#load();
  }

  #load() {
    this.#status = "loaded";
    this.#loaded.resolve(this);
    return this.#loaded.promise;
  }

  get status() {
    return this.#status;
  }

  get loaded() {
    return this.#loaded.promise;
  }

  load() {
    return this.#load();
  }

  static {
    for (const name of Object.keys(DESCRIPTORS)) {
      Object.defineProperty(FontFace.prototype, name, {
        get() {
          return this.#descriptors[name];
        },
        set(value) {
          this.#descriptors[name] = `${value}`;
        },
        configurable: true,
      });
    }
  }
}

/** @param {string} font */
function requireFont(font) {
  if (!op.supportsDeclaration("font", `${font}`)) {
    throw new DOMException(`Could not resolve '${font}' as a font.`, "SyntaxError");
  }
}

class FontFaceSet extends EventTarget {
  /** @type {Set<FontFace>} */
  #faces = new Set();
  #ready = Promise.resolve(this);

  /** @param {unknown} token */
  constructor(token = undefined) {
    requireInternal(token);
    super();
  }

  get ready() {
    return this.#ready;
  }

  get status() {
    return "loaded";
  }

  get size() {
    return this.#faces.size;
  }

  /** @param {FontFace} face */
  add(face) {
    this.#faces.add(face);
    return this;
  }

  /** @param {string} font */
  check(font) {
    requireFont(font);
    return true;
  }

  /** @param {string} font */
  async load(font) {
    requireFont(font);
    const named = [...this.#faces].filter((face) => font.includes(Reflect.get(face, "family")));
    return Promise.all(named.map((face) => face.load()));
  }

  static {
    for (const key of ["has", "delete", "clear", "forEach", "entries", "keys", "values"]) {
      const method = Reflect.get(Set.prototype, key);
      include(FontFaceSet.prototype, {
        /** @this {FontFaceSet} */
        [key](/** @type {unknown[]} */ ...args) {
          return Reflect.apply(method, this.#faces, args);
        },
      });
    }
  }

  [Symbol.iterator]() {
    return this.#faces.values();
  }
}
defineEventHandlers(FontFaceSet.prototype, ["loading", "loadingdone", "loadingerror"]);
expose({ FontFace, FontFaceSet });

include(interfaces.Document.prototype, {
  get fonts() {
    return sameObject(this, "fonts", () => new FontFaceSet(INTERNAL));
  },
});
