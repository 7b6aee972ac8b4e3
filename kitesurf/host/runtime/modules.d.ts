// The modules that workerd provides, as far as the Worker's JavaScript uses them.

declare module "cloudflare:workers" {
  export class DurableObject {
    constructor(context: { id?: object }, environment: object);
  }
  export class WorkerEntrypoint {
    constructor(context: { id?: object }, environment: object);
  }
  export function abortIsolate(reason: string): never;
  export const env: {
    BROWSER: { idFromString(id: string): object; get(id: object): { sleep(): Promise<void> } };
    HOST_OPTIONS: { freezeClock: boolean; localOrigins: string[] };
    HOST_LOCAL_NETWORK: { fetch: typeof fetch };
  };
}

declare module "node:zlib" {
  export function inflateSync(bytes: Uint8Array): Uint8Array;
}

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: never;
  export default createPyodideModule;
}

declare module "*.bin" {
  const bytes: ArrayBuffer;
  export default bytes;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}
