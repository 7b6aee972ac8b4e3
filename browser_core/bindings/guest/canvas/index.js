// https://html.spec.whatwg.org/multipage/canvas.html. Drawing only records; `surface.js` says how.

import "./path-2d.js";
import "./attributes.js";
import "./drawing.js";
import "./text.js";
import "./image-data.js";
import "./images.js";
import "./canvases.js";
