// What `kitesurf/build/painter.py` makes.

declare module "*.bin" {
  const data: ArrayBuffer;
  export default data;
}

declare module "canvaskit-glue" {
  export default function initialize(target: {
    instantiate(imports: WebAssembly.Imports): WebAssembly.Instance;
  }): void;
}
