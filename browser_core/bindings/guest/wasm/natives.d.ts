/** `kitesurf/engine/wasm/natives.c`. Each throws a TypeError for an object of the wrong class. */
interface WasmNatives {
  /** Those of functions, Table, Memory, Global, Module, Instance and the three errors. */
  setPrototypes(prototypes: object[]): void;
  isFunction(value: unknown): boolean;
  compile(bytes: Uint8Array): object;
  /** The detail is a function's number of results, or a global's type. */
  imports(module: unknown): [module: string, name: string, kind: number, detail: number][];
  exports(module: unknown): [name: string, kind: number][];
  customSections(module: unknown): [name: string, content: ArrayBuffer][];
  instantiate(module: unknown, imports: unknown[]): object;
  exported(instance: object, position: number): unknown;
  newMemory(initial: number, maximum: number | undefined): object;
  memoryBuffer(memory: unknown): ArrayBuffer;
  growMemory(memory: unknown, pages: number): number;
  newTable(initial: number, maximum: number | undefined, type: number, value: unknown): object;
  tableSize(table: unknown): number;
  elementType(table: unknown): number;
  getElement(table: unknown, index: number): unknown;
  setElement(table: unknown, index: number, value: unknown): void;
  growTable(table: unknown, count: number, value: unknown): number;
  newGlobal(type: number, isMutable: boolean, value: unknown): object;
  getGlobal(global: unknown): unknown;
  setGlobal(global: unknown, value: unknown): void;
}
