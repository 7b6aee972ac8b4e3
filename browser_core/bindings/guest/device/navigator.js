// `navigator`, from the profile that the request headers also follow.
// https://html.spec.whatwg.org/multipage/system-state.html

import { createWatched } from "../gaps.js";
import { op } from "../kernel.js";
import { defineIndexedIterator, include, requireArguments } from "../webidl/index.js";
import { extractBytes } from "../fetch/body.js";
import { resolveUrl, startFetch } from "../fetch/network.js";
import { lockManager } from "../storage/locks.js";
import { storageManager } from "../storage/manager.js";
import { defineRecord, defineSingleton, valuesSlot } from "../webidl/members.js";
import { clipboard } from "./clipboard.js";
import { geolocation, permissions } from "./permissions.js";
import { followProfile, profile } from "./profile.js";

const MAX_BEACON_BYTES = 65536;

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

const userActivation = defineRecord("UserActivation", {});
include(userActivation.prototype, {
  get hasBeenActive() {
    return op.userActivation()[0];
  },
  get isActive() {
    return op.userActivation()[1];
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
  onLine: null,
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
  clipboard: null,
  geolocation: null,
  locks: null,
  permissions: null,
  storage: null,
  userActivation: null,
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
    startFetch(
      { url, method: "POST", headers, mode, credentials: "include", keepalive: true },
      bytes,
      {},
    );
    return true;
  },
});

function profileValues() {
  const { userAgent, platform, system, brands, languages } = profile;
  const brandList = brands.map((/** @type {string[]} */ [brand, version]) => ({ brand, version }));
  return {
    userAgent,
    platform,
    appVersion: userAgent.slice("Mozilla/".length),
    language: languages[0],
    languages: Object.freeze([...languages]),
    userAgentData: userAgentData.create({ brands: Object.freeze(brandList), platform: system }),
  };
}

const theNavigator = defineSingleton("navigator", () => {
  const values = {
    plugins: plugins.create(),
    mimeTypes: mimeTypes.create(),
    clipboard: clipboard.create(),
    geolocation: geolocation.create(),
    locks: lockManager.create(),
    permissions: permissions.create(),
    storage: storageManager.create(),
    userActivation: userActivation.create(),
  };
  const instance = navigator.create(values, createWatched(navigator.prototype, "navigator."));
  followProfile(() =>
    Object.assign(valuesSlot.get(instance), profileValues(), { onLine: profile.onLine }),
  );
  return instance;
});
defineSingleton("clientInformation", theNavigator);
