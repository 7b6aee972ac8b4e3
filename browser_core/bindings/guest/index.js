// The Web API surface. Each realm evaluates this once, before any script of the page.

import "./dom/index.js";
import "./web/index.js";
import "./html/index.js";
import "./css/index.js";
import "./layout/index.js";
import "./window/index.js";
