// Adapts workerd's globals to Pyodide, which reads them as it is imported: import this first.

/** @type {any} */
const scope = globalThis;

// Start-up has no event loop, so the asynchronous forms would never settle.
scope.WebAssembly.compile = async (/** @type {BufferSource} */ bytes) =>
  new WebAssembly.Module(bytes);
scope.WebAssembly.instantiate = async (
  /** @type {WebAssembly.Module | BufferSource} */ source,
  /** @type {WebAssembly.Imports} */ imports,
) => {
  if (source instanceof WebAssembly.Module) return new WebAssembly.Instance(source, imports);
  const module = new WebAssembly.Module(source);
  return { module, instance: new WebAssembly.Instance(module, imports) };
};

// With `process`, Pyodide takes this for Node.js.
delete scope.process;
scope.location = "file:///";

// With `MessageChannel`, Pyodide schedules short sleeps in a way that never yields to I/O.
const { MessageChannel } = scope;
scope.MessageChannel = undefined;

export function restoreMessageChannel() {
  scope.MessageChannel = MessageChannel;
}
