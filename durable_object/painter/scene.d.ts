// The display list, as `browser_core/paint/display_list.py` defines and explains it.

export type Bounds = [left: number, top: number, right: number, bottom: number];
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];
export type Shape = Bounds | [bounds: Bounds, radii: number[]] | [data: string, evenOdd: boolean];
/** Bytes, as a Python `Buffer` holds them. */
export type Pieces = Uint8Array[];

export interface Gradient {
  kind: "linear" | "radial" | "conic";
  geometry: number[];
  offsets: number[];
  colors: number[];
  spread: "pad" | "repeat" | "reflect";
  matrix: Matrix;
  premultiplied: boolean;
}
export interface Pattern {
  source: number;
  matrix: Matrix;
  repeats_x: boolean;
  repeats_y: boolean;
  smooth: boolean;
}
export type Paint = number | Gradient | Pattern;
export type Pen = [
  width: number,
  cap: string,
  join: string,
  miterLimit: number,
  dashes: number[],
  dashOffset: number,
];

export type Filter =
  | { steps: [Filter, inputs: number[]][]; output: number }
  | { dx: number; dy: number }
  | { flood: number }
  | { radius: number }
  | { frequency: [number, number]; octaves: number; is_fractal: boolean }
  | { to_linear: boolean }
  | { mode: string }
  | { sigma: number }
  | { x: number; y: number; sigma: number; color: number; alone: boolean }
  | { values: number[] };
export type Layer = [
  opacity: number,
  blend: string,
  filters: Filter[],
  bounds: Bounds | null,
  backdrop?: Filter[],
];

export type Typeface = [file: string | number, weight: number, embolden: boolean, slant: boolean];
export interface FontChoice {
  typefaces: Typeface[];
  size: number;
  spacing: number;
  word_spacing: number;
}
export type TextRun = [
  text: string,
  x: number,
  y: number,
  font: number,
  width: number | null,
  isRtl: boolean,
  stretch: number,
  hasOneDirection: boolean,
];

export interface Bitmap {
  width: number;
  height: number;
  data: number;
  is_encoded: boolean;
}
export interface Drawing {
  width: number;
  height: number;
  operations: Operation[];
}

export type Operation =
  | ["save"]
  | ["layer", Layer]
  | ["restore"]
  | ["transform", Matrix]
  | ["clip", Shape, outside: boolean]
  | ["composite", opacity: number, blend: string]
  | ["fill", Shape, Paint, blur: number]
  | ["stroke", Shape, Paint, Pen]
  | ["image", source: number, to: Bounds, part: Bounds, smooth: boolean]
  | ["text", TextRun, Paint, Pen | null, blur: number]
  | ["link", Bounds, url: string];

export interface Scene {
  area: Bounds;
  is_opaque: boolean;
  operations: Operation[];
  /** Fonts and sources, which operations name by their index, and so know apart. */
  table: (FontChoice & Bitmap & Drawing)[];
  buffers: Pieces[];
}
/** A scene as it arrives. */
export type Sent = [json: string, buffers: Pieces[]];
