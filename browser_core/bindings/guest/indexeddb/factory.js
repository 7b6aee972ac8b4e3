// https://w3c.github.io/IndexedDB/#factory-interface

import { dispatch } from "../dom/event-target.js";
import { hooks, op } from "../kernel.js";
import { queueStorageTask } from "../tasks.js";
import {
  expose,
  INTERNAL,
  requireArguments,
  requireInternal,
  toEnforcedInteger,
} from "../webidl/index.js";
import { defineSingleton } from "../webidl/members.js";
import { Connection } from "./database.js";
import { toKey } from "./keys.js";
import { Request, versionEvent } from "./request.js";
import { abortError } from "./transaction.js";

/** @type {Map<number, { request: Request, name: string }>} */
const openings = new Map();

/**
 * @param {string} name
 * @param {number | null} version Zero to delete it.
 */
function open(name, version) {
  const request = new Request(null, null);
  openings.set(op.openDatabase(name, version), { request, name });
  return request.handle;
}

hooks.databaseBlocked = (id, oldVersion, version) => {
  const opening = openings.get(id);
  if (opening) dispatch(opening.request.handle, versionEvent("blocked", oldVersion, version));
};

hooks.databaseOpened = (id, oldVersion, version, schema) => {
  const { request, name } = /** @type {{ request: Request, name: string }} */ (openings.get(id));
  openings.delete(id);
  if (version === 0) {
    op.closeDatabase(id);
    request.succeed(undefined, versionEvent("success", oldVersion, 0));
  } else if (version < oldVersion) {
    const message = `The requested version (${version}) is less than the existing version (${oldVersion}).`;
    request.fail(new DOMException(message, "VersionError"));
  } else {
    const connection = new Connection(id, name, oldVersion, schema);
    if (version > oldVersion) return upgrade(connection, version, request);
    request.succeed(connection.handle);
  }
  op.finishOpeningDatabase(id);
};

/**
 * https://w3c.github.io/IndexedDB/#upgrade-a-database
 * @type {(connection: Connection, version: number, request: Request) => void}
 */
function upgrade(connection, version, request) {
  // 2 to 5. Its transaction has every object store.
  const transaction = connection.begin(connection.schema.stores, "versionchange");
  connection.upgrade = transaction;
  // 7, 8.
  const oldVersion = connection.version;
  connection.version = version;
  transaction.undo.push(() => (connection.version = oldVersion));
  // 11. The request is answered once that has finished.
  transaction.onEnded = (isCommitted) => {
    request.transaction = null;
    queueStorageTask(() => {
      if (isCommitted && !connection.isClosing) {
        request.succeed(connection.handle);
      } else {
        connection.close();
        request.fail(abortError());
      }
      op.finishOpeningDatabase(connection.id);
    });
  };
  // 10.
  request.transaction = transaction.handle;
  const event = versionEvent("upgradeneeded", oldVersion, version);
  transaction.deliver(() => request.succeed(connection.handle, event));
}

class IDBFactory {
  constructor(token = /** @type {unknown} */ (undefined)) {
    requireInternal(token);
  }

  /** @param {unknown} name */
  open(name, version = undefined) {
    requireArguments(arguments.length, 1);
    const wanted = version === undefined ? null : toEnforcedInteger(version, 2 ** 53 - 1);
    if (wanted === 0) throw new TypeError("The version must not be 0.");
    return open(`${name}`, wanted);
  }

  /** @param {unknown} name */
  deleteDatabase(name) {
    requireArguments(arguments.length, 1);
    return open(`${name}`, 0);
  }

  async databases() {
    return op.listDatabases().map(([name, version]) => ({ name, version }));
  }

  /**
   * @param {unknown} first
   * @param {unknown} second
   */
  cmp(first, second) {
    requireArguments(arguments.length, 2);
    const [a, b] = [toKey(first), toKey(second)];
    return a === b ? 0 : a < b ? -1 : 1;
  }
}

expose({ IDBFactory });
defineSingleton("indexedDB", () => new IDBFactory(INTERNAL));
