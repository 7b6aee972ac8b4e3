// https://w3c.github.io/editing/docs/execCommand/

import { Document } from "../dom/document.js";
import "../dom/selection.js";
import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include, interfaces } from "../webidl/index.js";

/** @param {unknown} command */
const nameOf = (command) => `${command}`.toLowerCase();

include(Document.prototype, {
  /** @param {string} command */
  execCommand(command, _showUI = false, value = "") {
    return op.executeCommand(idOf(this), nameOf(command), `${value}`);
  },
  /** @param {string} command */
  queryCommandSupported(command) {
    return op.isCommandSupported(nameOf(command));
  },
  /** @param {string} command */
  queryCommandEnabled(command) {
    return op.isCommandEnabled(idOf(this), nameOf(command));
  },
  /** @param {string} command */
  queryCommandState(command) {
    return op.commandState(idOf(this), nameOf(command));
  },
  /** @param {string} command */
  queryCommandIndeterm(command) {
    return op.isCommandIndeterminate(idOf(this), nameOf(command));
  },
  /** @param {string} command */
  queryCommandValue(command) {
    return op.commandValue(idOf(this), nameOf(command));
  },
});

/** @type {Map<string, Parameters<typeof op.modifySelection>[2]>} */
const UNITS = new Map([
  ["character", "character"],
  ["word", "word"],
  ["line", "line"],
  ["paragraph", "line"],
  ["lineboundary", "line boundary"],
  ["paragraphboundary", "line boundary"],
  ["documentboundary", "all"],
]);

include(interfaces.Selection.prototype, {
  /** https://w3c.github.io/selection-api/#dom-selection-modify, for left-to-right text. */
  modify(alter = "", direction = "", granularity = "") {
    const unit = UNITS.get(nameOf(granularity));
    const how = ["move", "extend"].indexOf(nameOf(alter));
    const way = ["forward", "right", "backward", "left"].indexOf(nameOf(direction));
    if (unit && how >= 0 && way >= 0) op.modifySelection(how === 1, way >= 2, unit);
  },
});
