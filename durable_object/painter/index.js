// What Python calls to paint. It is loaded for the first picture.

export { advances, findFallbacks, loadFallback, unpack } from "./fonts.js";
export { dropKept } from "./jobs.js";
export { encode, pixels } from "./raster.js";
export { writePdf } from "./pdf/document.js";
export { drawPdfPage, readPdf } from "./pdf/pdfium.js";
