// The modules that workerd provides, as far as our JavaScript uses them.

declare module "cloudflare:workers" {
  export class WorkerEntrypoint {}
  export const env: {
    ASSETS: { fetch: typeof fetch };
    BROWSER: { idFromString(id: string): object; get(id: object): { sleep(): Promise<void> } };
    LOCAL_NETWORK: { fetch: typeof fetch };
    LOCAL_ORIGINS: string[];
  };
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}
