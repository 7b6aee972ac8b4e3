// `navigator` and `screen`, from the profile that the request headers also follow.
// https://html.spec.whatwg.org/multipage/system-state.html

import { EventTarget } from "../dom/event-target.js";
import { op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { defineIndexedIterator, expose, include, requireArguments } from "../webidl.js";
import { extractBytes } from "./fetch/body.js";
import { resolveUrl, startFetch } from "./fetch/network.js";
import { defineSingleton, showMembers } from "./members.js";

const MAX_BEACON_BYTES = 65536;

/** @type {import("../slots.js").Slot<Record<string, any>>} */
const valuesSlot = defineSlot("Navigator");

/**
 * Exposes an interface whose attributes never change, and gives a function that makes an instance.
 * @param {string} name
 * @param {Record<string, unknown>} fixed Attributes with their values. Null leaves one to the instance.
 * @param {any} Parent
 */
function defineRecord(name, fixed, Parent = Object) {
  function Interface() {
    throw new TypeError("Illegal constructor");
  }
  const { prototype } = Interface;
  Object.setPrototypeOf(prototype, Parent.prototype);
  expose({ [name]: Interface });
  showMembers(prototype, valuesSlot.get, Object.keys(fixed));
  /** @param {Record<string, unknown>} values */
  const create = (values = {}) => {
    const instance = Reflect.construct(Parent, [], Interface);
    valuesSlot.set(instance, { ...fixed, ...values });
    return instance;
  };
  return { prototype, create };
}

/**
 * With no PDF viewer, these lists are empty.
 * @param {string} name
 */
function defineEmptyList(name) {
  const list = defineRecord(name, { length: 0 });
  include(list.prototype, { item: () => null, namedItem: () => null });
  defineIndexedIterator(list.prototype);
  return list;
}

const plugins = defineEmptyList("PluginArray");
const mimeTypes = defineEmptyList("MimeTypeArray");
include(plugins.prototype, { refresh() {} });

const userAgentData = defineRecord("NavigatorUAData", {
  brands: null,
  mobile: false,
  platform: null,
});
include(userAgentData.prototype, {
  toJSON() {
    return { ...valuesSlot.get(this) };
  },
  /** @param {string[]} hints */
  async getHighEntropyValues(hints) {
    const values = valuesSlot.get(this);
    const fullVersionList = values.brands.map((/** @type {any} */ { brand, version }) => ({
      brand,
      version: `${version}.0.0.0`,
    }));
    const details = {
      architecture: "x86",
      bitness: "64",
      formFactors: ["Desktop"],
      model: "",
      wow64: false,
      platformVersion: "",
      uaFullVersion: fullVersionList[0].version,
      fullVersionList,
    };
    const asked = Object.entries(details).filter(([name]) => [...hints].includes(name));
    return { ...values, ...Object.fromEntries(asked) };
  },
});

const navigator = defineRecord("Navigator", {
  appCodeName: "Mozilla",
  appName: "Netscape",
  product: "Gecko",
  productSub: "20030107",
  vendor: "Google Inc.",
  vendorSub: "",
  cookieEnabled: true,
  onLine: true,
  doNotTrack: null,
  hardwareConcurrency: 2,
  deviceMemory: 4,
  maxTouchPoints: 0,
  pdfViewerEnabled: false,
  webdriver: false,
  appVersion: null,
  platform: null,
  userAgent: null,
  userAgentData: null,
  language: null,
  languages: null,
  plugins: null,
  mimeTypes: null,
});
include(navigator.prototype, {
  javaEnabled: () => false,
  /**
   * https://w3c.github.io/beacon/#sendbeacon-method
   * @param {string} target
   */
  sendBeacon(target, data = null) {
    requireArguments(arguments.length, 1);
    const url = resolveUrl(target)?.href;
    if (!url?.startsWith("http")) throw new TypeError("Beacons are only supported over HTTP(S).");
    const { bytes, type } = data === null ? { bytes: null, type: "" } : extractBytes(data);
    if (bytes && bytes.length > MAX_BEACON_BYTES) return false;
    /** @type {[string, string][]} */
    const headers = type ? [["content-type", type]] : [];
    const mode = type && op.needsCorsMode(type) ? "cors" : "no-cors";
    startFetch({ url, method: "POST", headers, mode, credentials: "include" }, bytes, {});
    return true;
  },
});

const theNavigator = defineSingleton("navigator", () => {
  const { userAgent, platform, system, brands, languages } = /** @type {any} */ (
    op.browserProfile()
  );
  const brandList = brands.map((/** @type {string[]} */ [brand, version]) => ({ brand, version }));
  return navigator.create({
    userAgent,
    platform,
    appVersion: userAgent.slice("Mozilla/".length),
    language: languages[0],
    languages: Object.freeze(languages),
    plugins: plugins.create(),
    mimeTypes: mimeTypes.create(),
    userAgentData: userAgentData.create({ brands: Object.freeze(brandList), platform: system }),
  });
});
defineSingleton("clientInformation", theNavigator);

const orientation = defineRecord(
  "ScreenOrientation",
  { angle: 0, type: "landscape-primary" },
  EventTarget,
);
const screen = defineRecord(
  "Screen",
  {
    width: null,
    height: null,
    availWidth: null,
    availHeight: null,
    orientation: null,
    availLeft: 0,
    availTop: 0,
    colorDepth: 24,
    pixelDepth: 24,
    isExtended: false,
  },
  EventTarget,
);

defineSingleton("screen", () => {
  const [width, height] = /** @type {number[]} */ (op.browserProfile().screenSize);
  const sizes = { width, height, availWidth: width, availHeight: height };
  return screen.create({ ...sizes, orientation: orientation.create() });
});
