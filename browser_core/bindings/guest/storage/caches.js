// https://w3c.github.io/ServiceWorker/#cache-objects

import { Body } from "../fetch/body.js";
import { getHeader } from "../fetch/network.js";
import { requestSlot } from "../fetch/request.js";
import { createResponse, responseSlot } from "../fetch/response.js";
import "../fetch/fetch.js";
import { op, realm } from "../kernel.js";
import {
  include,
  interfaces,
  requireArguments,
  toDictionary,
  toSequence,
} from "../webidl/index.js";
import { defineRecord, defineSingleton, valuesSlot } from "../webidl/members.js";
import { joinPieces, stagePieces } from "./pieces.js";

/** @typedef {ReturnType<typeof op.findCached>[number]} Cached */
/** @typedef {[string, Cached[1], Cached[2], string, Uint8Array | undefined]} Item */

const { fetch } = realm.global;
const cache = defineRecord("Cache", {});
const cacheStorage = defineRecord("CacheStorage", {});

/** @param {object} handle */
const idOf = (handle) => valuesSlot.get(handle).id;

/** @param {unknown} input */
const toRequest = (input) =>
  requestSlot.find(input) ?? requestSlot.get(new interfaces.Request(input));

/**
 * @param {unknown} input
 * @param {unknown} options
 * @returns {Parameters<typeof op.deleteCached>[1] | null} Null if nothing can match.
 */
function toQuery(input, options) {
  const { url, method, headers } = toRequest(input);
  const { ignoreMethod, ignoreSearch, ignoreVary } = toDictionary(options);
  return method === "GET" || ignoreMethod ? [url, headers, !!ignoreSearch, !!ignoreVary] : null;
}

/** @type {(id: string, input: unknown, options: unknown) => Cached[]} */
function find(id, input, options) {
  if (input === undefined) return op.findCached(id, null);
  const query = toQuery(input, options);
  return query ? op.findCached(id, query) : [];
}

/** @type {(id: string, cached: Cached) => object} */
function responseFor(id, [, , headers, head, number]) {
  const { hasBody, ...members } = JSON.parse(head);
  const text = joinPieces((piece) => op.cachedPiece(id, number, piece));
  const body = hasBody ? Body.of(Uint8Array.fromBase64(text)) : null;
  return createResponse({ ...members, headers, body, immutable: true });
}

/** @type {(id: string, input: unknown, options: unknown) => object | undefined} */
function match(id, input, options) {
  const [first] = find(id, input ?? `${input}`, options);
  return first && responseFor(id, first);
}

/** @param {unknown} input */
function toCacheableRequest(input) {
  const request = toRequest(input);
  if (request.method !== "GET" || !/^https?:/.test(request.url)) {
    throw new TypeError("Only GET requests over HTTP(S) can be cached.");
  }
  return request;
}

/** @type {(input: unknown, response: unknown) => Promise<Item>} */
async function toItem(input, response) {
  const { body, headers, redirected, status, statusText, type, url } = responseSlot.get(response);
  const request = toCacheableRequest(input);
  if (status === 206 || getHeader(headers, "vary")?.includes("*")) {
    throw new TypeError("A partial response, or one that varies on everything, cannot be cached.");
  }
  const head = JSON.stringify({
    hasBody: body !== null,
    redirected,
    status,
    statusText,
    type,
    url,
  });
  return [request.url, request.headers, headers, head, await body?.readAll()];
}

/** @type {(id: string, items: Item[]) => void} */
function putAll(id, items) {
  op.putCached(
    id,
    items.map(([url, sent, received, head, body]) => [
      url,
      sent,
      received,
      head,
      stagePieces(body?.toBase64() ?? ""),
    ]),
  );
}

/** @type {(id: string, inputs: unknown[]) => Promise<void>} */
async function addAll(id, inputs) {
  inputs.forEach(toCacheableRequest);
  const fetching = inputs.map(async (input) => {
    const response = await fetch(input);
    if (!response.ok) throw new TypeError(`The request failed with status ${response.status}.`);
    return toItem(input, response);
  });
  putAll(id, await Promise.all(fetching));
}

include(cache.prototype, {
  /** @param {unknown} request */
  async match(request, options = undefined) {
    requireArguments(arguments.length, 1);
    return match(idOf(this), request, options);
  },
  async matchAll(request = undefined, options = undefined) {
    const id = idOf(this);
    return Object.freeze(find(id, request, options).map((each) => responseFor(id, each)));
  },
  /** @param {unknown} request */
  async add(request) {
    requireArguments(arguments.length, 1);
    await addAll(idOf(this), [request]);
  },
  /** @param {unknown} requests */
  async addAll(requests) {
    await addAll(
      idOf(this),
      toSequence(requests, (each) => each),
    );
  },
  /**
   * @param {unknown} request
   * @param {unknown} response
   */
  async put(request, response) {
    putAll(idOf(this), [await toItem(request, response)]);
  },
  /** @param {unknown} request */
  async delete(request, options = undefined) {
    requireArguments(arguments.length, 1);
    const query = toQuery(request, options);
    return query !== null && op.deleteCached(idOf(this), query);
  },
  async keys(request = undefined, options = undefined) {
    const found = find(idOf(this), request, options);
    return Object.freeze(found.map(([url, headers]) => new interfaces.Request(url, { headers })));
  },
});

include(cacheStorage.prototype, {
  /** @param {unknown} request */
  async match(request, options = undefined) {
    requireArguments(arguments.length, 1);
    const { cacheName } = toDictionary(options);
    for (const [name, id] of op.listCaches()) {
      const isWanted = cacheName === undefined || name === `${cacheName}`;
      const response = isWanted ? match(id, request, options) : undefined;
      if (response) return response;
    }
    return undefined;
  },
  /** @param {unknown} name */
  async has(name) {
    requireArguments(arguments.length, 1);
    return op.listCaches().some(([each]) => each === `${name}`);
  },
  /** @param {unknown} name */
  async open(name) {
    requireArguments(arguments.length, 1);
    return cache.create({ id: op.openCache(`${name}`) });
  },
  /** @param {unknown} name */
  async delete(name) {
    requireArguments(arguments.length, 1);
    return op.deleteCache(`${name}`);
  },
  async keys() {
    return op.listCaches().map(([name]) => name);
  },
});

defineSingleton("caches", cacheStorage.create);
