// The elements and events of HTML and SVG.

import "./ui-events.js";
import "./data-transfer.js";
import "./html-element.js";
import "./elements.js";
import "./aria.js";
import "./document.js";
import "./hyperlinks.js";
import "./iframe.js";
import "./image.js";
import "./media.js";
import "./text-tracks/index.js";
import "./interactive.js";
import "./scripting.js";
import "./tables.js";
import "./controls.js";
import "./input.js";
import "./select.js";
import "./form.js";
import "./svg.js";
import "./element-internals.js";
import "./editing.js";
