// The DOM standard: nodes, events, ranges, custom elements and shadow trees.

import "./errors.js";
import "./abort.js";
import "./character-data.js";
import "./markup.js";
import "./custom-element-registry.js";
import "./mutation-observer.js";
import "./selection.js";
import "./traversal.js";
import "./collection.js";
import "./xpath.js";
