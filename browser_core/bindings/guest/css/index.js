import "./declarations.js";
import "./sheets.js";
import "./rules.js";
import "./adopted-sheets.js";
import "./namespace.js";
import "./media-query-list.js";
import "./fonts.js";
import "./animations.js";
