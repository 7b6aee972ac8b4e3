// Boots Pyodide and imports the Worker, at start-up: wasm cannot be compiled in a request.

import { restoreMessageChannel } from "./globals.js";

import { abortIsolate } from "cloudflare:workers";
import { inflateSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { allowWeakEntropy, refuseEntropy, restoreEntropy } from "./entropy.js";
import image from "./image.bin";
import { workerFetch } from "./network.js";
import { sdkModules } from "./sdk.js";

const INTERPRETER = "/pyodide.asm.wasm";
const STANDARD_LIBRARY = "/lib/python314.zip";

/** Reads what `image.py` packed: the index's length, the index, then each file, deflated. */
function unpackImage() {
  let offset = 4 + new DataView(image).getUint32(0);
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(new Uint8Array(image, 4, offset - 4)));
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  for (const [path, size] of Object.entries(sizes)) {
    files.set(path, inflateSync(new Uint8Array(image, offset, size)));
    offset += size;
  }
  return files;
}

/**
 * Links the extension modules ahead of their import, and empties their files: `dlopen` would keep
 * a copy of each file in Python's memory for good, for the sake of threads that do not exist.
 * @param {any} pyodide
 * @param {string[]} paths
 */
function linkExtensions(pyodide, paths) {
  for (const path of paths) {
    pyodide._module.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
    pyodide.FS.truncate(path, 0);
  }
}

async function startInterpreter() {
  const files = unpackImage();
  const extensions = [...files.keys()].filter((path) => path.endsWith(".so"));
  const take = (/** @type {string} */ path) => {
    const bytes = /** @type {Uint8Array<ArrayBuffer>} */ (files.get(path));
    files.delete(path);
    return bytes;
  };
  const interpreter = new WebAssembly.Module(take(INTERPRETER));
  const library = take(STANDARD_LIBRARY);
  // Pyodide downloads its wasm and its standard library. Both are at hand.
  Object.assign(globalThis, {
    fetch: async () => ({ ok: true, arrayBuffer: async () => library }),
  });
  WebAssembly.instantiateStreaming = async (_response, imports) => ({
    module: interpreter,
    instance: new WebAssembly.Instance(interpreter, imports),
  });
  const pyodide = await loadPyodide({
    indexURL: "/",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} }),
    checkAPIVersion: false,
    stdout: console.error,
    stderr: console.error,
    async fsInit(fileSystem) {
      for (const path of files.keys()) {
        fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        fileSystem.writeFile(path, take(path), { canOwn: true });
      }
    },
  });
  linkExtensions(pyodide, extensions);
  return pyodide;
}

allowWeakEntropy();
/** @type {any} */
const pyodide = await startInterpreter();
restoreMessageChannel();
globalThis.fetch = workerFetch;
// As on Cloudflare, an isolate whose interpreter has died is replaced.
pyodide._api.on_fatal = (/** @type {unknown} */ error) => abortIsolate(`Python died: ${error}`);
for (const [name, module] of Object.entries(sdkModules)) pyodide.registerJsModule(name, module);

/** The module `loader.py`. */
export const loader = pyodide.pyimport("_kitesurf_loader");
loader.prepare();
refuseEntropy();
const isImported = loader.import_worker();
restoreEntropy();
if (!isImported) throw new Error("The Worker's Python could not be imported.");
