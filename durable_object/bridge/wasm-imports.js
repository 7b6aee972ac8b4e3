// What the QuickJS module imports: its calls to the host, and the little of WASI that it uses.

import { isException, PAGE_BYTES } from "./heap.js";
import { GuestError } from "./natives.js";

/** @import { Machine } from "./machine.js" */

const NOT_SUPPORTED = 52;
const DIGIT_ZERO = 48;

/**
 * QuickJS next collects cycles when its heap has grown by half, which may be past the limit.
 * @param {Machine} machine
 */
function collectBeforeTheLimit({ api }) {
  const ceiling = 0.8 * api.page_limit.value * PAGE_BYTES;
  if (api.qjs_get_gc_threshold() > ceiling && api.qjs_get_allocated_size() < 0.9 * ceiling) {
    api.qjs_set_gc_threshold(ceiling);
  }
}

/**
 * @param {Machine} machine
 * @param {() => string} produce Python's answer.
 * @returns {number} A C string, or 0 if Python refused.
 */
function answer(machine, produce) {
  try {
    const text = produce();
    machine.throwIfFailed();
    return machine.heap.newText(text);
  } catch (error) {
    if (!(error instanceof GuestError)) throw error;
    machine.throwInGuest(machine.realm, error);
    return 0;
  }
}

/**
 * @param {Machine} machine
 * @returns {Record<string, Record<string, (...values: any[]) => unknown>>}
 */
export function importsFor(machine) {
  const unsupported = () => NOT_SUPPORTED;
  return {
    env: {
      host_call(nameAddress, nameLength, _receiver, count, vector) {
        const { bytes, words } = machine.heap;
        let name = 0;
        for (let at = 0; at < nameLength; at++) {
          name = 10 * name + bytes[nameAddress + at] - DIGIT_ZERO;
        }
        const cells = new Array(count);
        for (let index = 0; index < count; index++) cells[index] = words[(vector >> 2) + index];
        return machine.callNative(name, cells);
      },
      host_interrupt() {
        collectBeforeTheLimit(machine);
        return machine.meter.poll() || machine.api.page_limit.value === 0;
      },
      host_promise_rejection(promise, reason, isHandled) {
        const { api, heap, realm } = machine;
        const { context } = realm;
        const values = [promise, reason].map((cell) => {
          const value = api.JS_DupValue(context, heap.values[cell >> 3]);
          api.qjs_free_value(cell);
          return value;
        });
        values.push(heap.write(context, isHandled !== 0));
        if (isException(machine.hook(realm, "trackRejection", values))) {
          api.JS_FreeValue(context, api.JS_GetException(context));
        }
      },
      host_module_normalize(baseAddress, specifierAddress) {
        const { heap, requests, realm } = machine;
        const [base, specifier] = [heap.readText(baseAddress), heap.readText(specifierAddress)];
        requests?.push(specifier);
        if (requests) return heap.newText("empty");
        return answer(machine, () => machine.embedder.resolveModule(realm.id, base, specifier));
      },
      host_module_load(nameAddress, lengthAddress) {
        const { heap, requests, realm } = machine;
        const name = heap.readText(nameAddress);
        const source = requests
          ? heap.newText("")
          : answer(machine, () => machine.embedder.moduleSource(realm.id, name));
        heap.words[lengthAddress >> 2] = heap.words[heap.scratch >> 2];
        return source;
      },
      host_get_timezone_offset: () => 0,
    },
    wasi_snapshot_preview1: {
      clock_time_get(_clock, _precision, address) {
        const microseconds = Math.floor(machine.meter.now() * 1000);
        machine.heap.values[address >> 3] = BigInt(microseconds) * 1000n;
        return 0;
      },
      random_get(address, length) {
        crypto.getRandomValues(machine.heap.bytes.subarray(address, address + length));
        return 0;
      },
      fd_close: unsupported,
      fd_fdstat_get: unsupported,
      fd_seek: unsupported,
      fd_write: unsupported,
    },
  };
}
