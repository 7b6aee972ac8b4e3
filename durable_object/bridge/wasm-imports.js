// What the QuickJS module imports: its calls to the host, and the little of WASI that it uses.

import { isException } from "./heap.js";
import { GuestError } from "./natives.js";
import { intlZoneOffset } from "./services/intl.js";

/** @import { Machine } from "./machine.js" */

const NOT_SUPPORTED = 52;
const VALUE_BYTES = 8;
const ZONE_UNITS = 5;

/**
 * @template T
 * @param {Machine} machine
 * @param {() => T} ask
 * @returns {T | null} Python's answer, or null if it made the guest throw.
 */
function answer(machine, ask) {
  try {
    const result = ask();
    machine.throwIfFailed();
    return result;
  } catch (error) {
    if (!(error instanceof GuestError)) throw error;
    machine.throwInGuest(machine.realm, error);
    return null;
  }
}

/**
 * @param {Machine} machine
 * @returns {Record<string, Record<string, (...values: any[]) => unknown>>}
 */
export function importsFor(machine) {
  const unsupported = () => NOT_SUPPORTED;
  return {
    host: {
      call(realmId, number, count, vector) {
        const cells = new Array(count);
        for (let index = 0; index < count; index++) cells[index] = vector + VALUE_BYTES * index;
        return machine.callNative(machine.realms[realmId], number, cells);
      },
      suspend: machine.suspension.suspend,
      begin_checkpoint: () => machine.beginCheckpoint(),
      begin_job: (context) => machine.beginJob(context),
      report_exception: () => machine.reportException(machine.realm),
      end_checkpoint: () => machine.endCheckpoint(),
      zone_offset(zone, ms) {
        machine.meter.settled += ZONE_UNITS;
        return intlZoneOffset(machine.heap.readText(zone), ms);
      },
      should_interrupt: () => machine.meter.poll(),
      track_rejection(promise, reason, isHandled) {
        const { api, heap, realm } = machine;
        const values = [promise, reason, heap.write(realm.context, isHandled !== 0)];
        if (isException(machine.hook(realm, "trackRejection", values))) {
          api.JS_FreeValue(realm.context, api.JS_GetException(realm.context));
        }
      },
      resolve_module(_context, baseAddress, specifierAddress) {
        const { heap, realm, embedder } = machine;
        const [base, specifier] = [heap.readText(baseAddress), heap.readText(specifierAddress)];
        const name = answer(machine, () => embedder.resolveModule(realm.id, base, specifier));
        return name === null ? 0 : heap.newText(name);
      },
      load_module(context, nameAddress) {
        const { heap, realm, embedder } = machine;
        const name = heap.readText(nameAddress);
        const source = answer(machine, () => embedder.moduleSource(realm.id, name));
        return source === null ? 0 : machine.compileModule({ ...realm, context }, source, name);
      },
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
