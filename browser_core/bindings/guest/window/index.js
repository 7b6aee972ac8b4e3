// The global object: frames, history, timers, scripts and workers.

import "./window.js";
import "./frames.js";
import "./location.js";
import "./history.js";
import "./navigation/index.js";
import "./timers.js";
import "./legacy.js";
import "./console.js";
import "./dialogs.js";
import "./document.js";
import "./scripting.js";
import "./evaluation.js";
import "./model-context.js";
import "./legacy-regexp.js";
import "./patterns.js";
import "./workers.js";
