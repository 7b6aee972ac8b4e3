// CSSOM View, the geometry interfaces, and the observers of boxes.

import "./rects.js";
import "./matrices.js";
import "./elements.js";
import "./carets.js";
import "./scrolling.js";
import "./viewport.js";
import "./intersection-observer.js";
import "./resize-observer.js";
import "./svg-geometry.js";
