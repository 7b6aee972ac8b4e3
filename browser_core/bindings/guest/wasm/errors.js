// https://webassembly.github.io/spec/js-api/#error-objects

const NativeError = Error;

/**
 * Like JavaScript's own errors, it may be called without `new`.
 * @param {string} name
 * @returns {ErrorConstructor}
 */
function defineError(name) {
  /** @param {unknown} message */
  function WasmError(message, options = undefined) {
    return Reflect.construct(NativeError, [message, options], new.target ?? WasmError);
  }
  const hidden = { writable: true, configurable: true };
  const prototype = Object.create(NativeError.prototype, {
    constructor: { value: WasmError, ...hidden },
    name: { value: name, ...hidden },
    message: { value: "", ...hidden },
  });
  Object.defineProperties(WasmError, {
    name: { value: name },
    prototype: { value: prototype, writable: false },
  });
  return Object.setPrototypeOf(WasmError, NativeError);
}

export const CompileError = defineError("CompileError");
export const LinkError = defineError("LinkError");
export const RuntimeError = defineError("RuntimeError");
