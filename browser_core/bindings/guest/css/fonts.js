// https://drafts.csswg.org/css-font-loading/

import { defineEventHandlers } from "../dom/event-handlers.js";
import { EventTarget, fireEvent } from "../dom/event-target.js";
import { viewBytes } from "../encoding/bytes.js";
import { hooks, op } from "../kernel.js";
import { defineSlot } from "../slots.js";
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
import { showMembers } from "../webidl/members.js";

/**
 * @typedef {object} Face
 * @property {Record<string, string>} descriptors By their names in CSS.
 * @property {"unloaded" | "loading" | "loaded" | "error"} status
 * @property {Promise<FontFace>} loaded
 * @property {(succeeded: boolean) => void} settle
 */

/** Each attribute's descriptor, and its initial value. */
const DESCRIPTORS = {
  family: ["font-family", ""],
  style: ["font-style", "normal"],
  weight: ["font-weight", "normal"],
  stretch: ["font-stretch", "normal"],
  unicodeRange: ["unicode-range", "U+0-10FFFF"],
  variant: ["font-variant", "normal"],
  featureSettings: ["font-feature-settings", "normal"],
  display: ["font-display", "auto"],
};

const NativePromise = Promise;

/** @type {import("../slots.js").Slot<Face>} */
const faceSlot = defineSlot("FontFace");
/** @type {Map<number, Face>} */
const loading = new Map();
let lastHandle = 0;

/** @param {unknown} face */
const describe = (face) => Object.entries(faceSlot.get(face).descriptors);

class FontFace {
  /**
   * @param {string} family
   * @param {unknown} source
   * @param {unknown} options
   */
  constructor(family, source, options = undefined) {
    requireArguments(arguments.length, 2);
    const [data, given] = [viewBytes(source), { ...toDictionary(options), family }];
    /** @type {Record<string, string>} */
    const descriptors = { src: data ? `url(about:font-${++lastHandle})` : `${source}` };
    for (const [name, [descriptor, initial]] of Object.entries(DESCRIPTORS)) {
      descriptors[descriptor] = `${Reflect.get(given, name) ?? initial}`;
    }
    const { promise, resolve, reject } = NativePromise.withResolvers();
    promise.catch(() => {});
    /** @param {boolean} succeeded */
    const settle = (succeeded) => {
      faceSlot.get(this).status = succeeded ? "loaded" : "error";
      if (succeeded) resolve(this);
      else
        reject(
          new DOMException(
            "The font is missing or invalid.",
            data ? "SyntaxError" : "NetworkError",
          ),
        );
    };
    faceSlot.set(this, { descriptors, status: "unloaded", loaded: promise, settle });
    if (data) settle(op.takeFontData(describe(this), data));
  }

  load() {
    const face = faceSlot.get(this);
    if (face.status === "unloaded") {
      face.status = "loading";
      loading.set(++lastHandle, face);
      op.loadFont(lastHandle, describe(this));
    }
    return face.loaded;
  }
}

showMembers(FontFace.prototype, faceSlot.get, ["status", "loaded"]);
for (const [name, [descriptor]] of Object.entries(DESCRIPTORS)) {
  include(FontFace.prototype, {
    get [name]() {
      return faceSlot.get(this).descriptors[descriptor];
    },
    set [name](/** @type {unknown} */ value) {
      faceSlot.get(this).descriptors[descriptor] = `${value}`;
    },
  });
}

hooks.settleFont = (handle, succeeded) => {
  loading.get(handle)?.settle(succeeded);
  loading.delete(handle);
};

/** @param {Record<string, string>} rule */
function faceOfRule(rule) {
  const given = Object.entries(DESCRIPTORS).map(([name, [descriptor]]) => [name, rule[descriptor]]);
  const family = (rule["font-family"] ?? "").replace(/^(["'])(.*)\1$/, "$2");
  return new FontFace(family, rule.src, Object.fromEntries(given));
}

class FontFaceSet extends EventTarget {
  /** @type {Set<FontFace>} */
  #added = new Set();
  /** @type {Map<string, FontFace>} */
  #declared = new Map();

  /** @param {unknown} token */
  constructor(token = undefined) {
    requireInternal(token);
    super();
  }

  /** Those of the style sheets, and then those that were added. */
  get #faces() {
    const known = this.#declared;
    this.#declared = new Map();
    for (const rule of op.declaredFonts()) {
      const key = JSON.stringify(rule);
      this.#declared.set(key, known.get(key) ?? faceOfRule(rule));
    }
    return new Set([...this.#declared.values(), ...this.#added]);
  }

  get #loading() {
    const faces = [...this.#declared.values(), ...this.#added].map(faceSlot.get);
    return faces.filter(({ status }) => status === "loading").map(({ loaded }) => loaded);
  }

  get ready() {
    return NativePromise.allSettled(this.#loading).then(() => this);
  }

  get status() {
    return this.#loading.length > 0 ? "loading" : "loaded";
  }

  get size() {
    return this.#faces.size;
  }

  /** @param {FontFace} face */
  add(face) {
    op.offerFont(describe(face), true);
    this.#added.add(face);
    return this;
  }

  /** @param {FontFace} face */
  delete(face) {
    op.offerFont(describe(face), false);
    return this.#added.delete(face);
  }

  clear() {
    for (const face of this.#added) this.delete(face);
  }

  /**
   * @param {string} font
   * @param {string} text
   */
  #startLoading(font, text) {
    const parsed = op.parseCanvasFont(`${font}`, null);
    if (!parsed) throw new DOMException(`Could not resolve '${font}' as a font.`, "SyntaxError");
    const [[, families, , weight, isItalic], all] = [parsed, [...this.#faces]];
    const indices = op.matchFonts(all.map(describe), families, weight, isItalic, `${text}`);
    const faces = indices.map((index) => all[index]);
    const unloaded = faces.filter((face) => faceSlot.get(face).status === "unloaded");
    if (unloaded.length > 0) {
      NativePromise.allSettled(unloaded.map((face) => face.load())).then((outcomes) => {
        fireEvent(this, "loadingdone");
        if (outcomes.some(({ status }) => status === "rejected")) fireEvent(this, "loadingerror");
      });
    }
    return faces.map(faceSlot.get);
  }

  /**
   * Layout loads no font, so a script that polls for one has to set that off.
   * @param {string} font
   */
  check(font, text = " ") {
    return this.#startLoading(font, text).every(({ status }) => status === "loaded");
  }

  /** @param {string} font */
  async load(font, text = " ") {
    return NativePromise.all(this.#startLoading(font, text).map(({ loaded }) => loaded));
  }

  static {
    for (const key of ["has", "forEach", "entries", "keys", "values", Symbol.iterator]) {
      const method = Reflect.get(Set.prototype, key);
      include(FontFaceSet.prototype, {
        /** @this {FontFaceSet} */
        [key](/** @type {unknown[]} */ ...args) {
          return Reflect.apply(method, this.#faces, args);
        },
      });
    }
  }
}
defineEventHandlers(FontFaceSet.prototype, ["loading", "loadingdone", "loadingerror"]);
expose({ FontFace, FontFaceSet });

include(interfaces.Document.prototype, {
  get fonts() {
    return sameObject(this, "fonts", () => new FontFaceSet(INTERNAL));
  },
});
