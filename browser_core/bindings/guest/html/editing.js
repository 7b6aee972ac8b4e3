// https://w3c.github.io/editing/docs/execCommand/, for the commands that edit plain text. The
// others report that they are not supported, so none has a state or a value.

import { Document } from "../dom/document.js";
import { idOf } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include } from "../webidl.js";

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
  /** @param {string} _command */
  queryCommandState(_command) {
    return false;
  },
  /** @param {string} _command */
  queryCommandIndeterm(_command) {
    return false;
  },
  /** @param {string} _command */
  queryCommandValue(_command) {
    return "";
  },
});
