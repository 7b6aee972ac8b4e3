// A page may replace these globals. The bundler has the guest's code use them as they were.

// biome-ignore-all lint/suspicious/noShadowRestrictedNames: standing in for them is the point

export const {
  Array,
  ArrayBuffer,
  Error,
  JSON,
  Map,
  Math,
  Number,
  Object,
  Promise,
  Proxy,
  RangeError,
  Reflect,
  Set,
  String,
  Symbol,
  TypeError,
  Uint8Array,
  WeakMap,
  WeakRef,
  WeakSet,
} = globalThis;
