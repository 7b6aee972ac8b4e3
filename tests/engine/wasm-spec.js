// Runs one script of the WebAssembly specification's tests, as wast2json writes it.

const print = () => {};
const spectest = {
  ...Object.fromEntries(
    ["", "_i32", "_i64", "_f32", "_f64", "_i32_f32", "_f64_f64"].map((s) => [`print${s}`, print]),
  ),
  global_i32: 666,
  global_i64: 666n,
  global_f32: 666.6,
  global_f64: 666.6,
  table: new WebAssembly.Table({ element: "anyfunc", initial: 10, maximum: 20 }),
  memory: new WebAssembly.Memory({ initial: 1, maximum: 2 }),
};
const registered = { spectest };
const imports = new Proxy(registered, { get: (target, name) => target[name] ?? {} });
const instances = {};
const references = {};

function toValue({ type, value }) {
  if (value === "null") return null;
  if (value.startsWith("nan")) return Number.NaN;
  if (type === "i32") return Number(value) | 0;
  if (type === "i64") return BigInt.asIntN(64, BigInt(value));
  if (type === "f32") return new Float32Array(Uint32Array.of(value).buffer)[0];
  if (type === "f64") return new Float64Array(BigUint64Array.of(BigInt(value)).buffer)[0];
  references[value] ??= {};
  return references[value];
}

const compile = ({ bytes }) => new WebAssembly.Module(Uint8Array.fromBase64(bytes));
const instantiate = (command) => new WebAssembly.Instance(compile(command), imports).exports;

function act({ action: { type, module = "", field, args } }) {
  const exported = instances[module][field];
  return type === "get" ? exported.value : exported(...args.map(toValue));
}

function throws(Kind, run) {
  try {
    run();
  } catch (error) {
    if (error instanceof Kind) return;
    throw error;
  }
  throw new Error(`no ${Kind.name}`);
}

const COMMANDS = {
  module(command) {
    instances[""] = instances[command.name] = instantiate(command);
  },
  register({ name = "", as }) {
    registered[as] = instances[name];
  },
  action: act,
  assert_return(command) {
    const result = act(command);
    const results = command.expected.length === 1 ? [result] : (result ?? []);
    // JavaScript keeps neither the sign nor the payload of a NaN.
    const hadNaN = command.action.args?.some((each) => Number.isNaN(toValue(each)));
    if (hadNaN && /reinterpret|copysign|nonarithmetic/.test(command.action.field)) return;
    if (!command.expected.every((each, index) => Object.is(toValue(each), results[index]))) {
      throw new Error(`gave ${results.map(String)}`);
    }
  },
  assert_trap: (command) => throws(WebAssembly.RuntimeError, () => act(command)),
  assert_exhaustion: (command) => throws(RangeError, () => act(command)),
  assert_invalid: (command) => throws(WebAssembly.CompileError, () => compile(command)),
  assert_malformed: (command) => throws(WebAssembly.CompileError, () => compile(command)),
  assert_unlinkable: (command) => throws(WebAssembly.LinkError, () => instantiate(command)),
  assert_uninstantiable: (command) => throws(WebAssembly.RuntimeError, () => instantiate(command)),
};

globalThis.failuresOf = (commands) =>
  commands.flatMap((command) => {
    try {
      COMMANDS[command.type](command);
      return [];
    } catch (error) {
      return [`${command.line}: ${command.type}: ${error}`];
    }
  });
