// Cloudflare collects garbage when an isolate nears its memory limit. workerd has no limit, and V8
// alone lets dead QuickJS instances pile up, so the host collects before it makes another.

const GROWTH_BYTES = 16 * 1024 * 1024;

/** @type {() => void} */
const collectGarbage = Reflect.get(globalThis, "gc");
Reflect.deleteProperty(globalThis, "gc");

/** @type {Set<WeakRef<WebAssembly.Memory>>} */
const memories = new Set();
let heldBytes = 0;
let survivingBytes = 0;

/** A memory that is looked at lives to the end of the task, so this is done apart from collecting. */
export function measureMemories() {
  heldBytes = 0;
  for (const reference of memories) {
    const memory = reference.deref();
    if (memory) heldBytes += memory.buffer.byteLength;
    else memories.delete(reference);
  }
}

export function collectDeadInstances() {
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      if (heldBytes - survivingBytes > GROWTH_BYTES) {
        collectGarbage();
        measureMemories();
        survivingBytes = heldBytes;
      }
      const instance = new Instance(module, imports);
      const { memory } = instance.exports;
      if (memory instanceof WebAssembly.Memory) memories.add(new WeakRef(memory));
      return instance;
    },
  });
}
