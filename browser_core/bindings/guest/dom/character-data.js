// https://dom.spec.whatwg.org/#interface-characterdata

import { op } from "../kernel.js";
import { defineUnscopables, expose, INTERNAL, include, requireArguments } from "../webidl/index.js";
import {
  CHILD_NODE_UNSCOPABLES,
  ChildNode,
  NonDocumentTypeChildNode,
  Slottable,
} from "./mixins.js";
import { Node, nodeName } from "./node.js";
import { bindWrapper, idOf, localKind, realmDocument, wrap } from "./wrappers.js";

export class CharacterData extends Node {
  get data() {
    return op.characterData(idOf(this));
  }

  set data(value) {
    op.setNodeValue(idOf(this), value === null ? "" : `${value}`);
  }

  get length() {
    return op.characterData(idOf(this)).length;
  }

  /**
   * @param {number} offset
   * @param {number} count
   */
  substringData(offset, count) {
    requireArguments(arguments.length, 2);
    return op.substringData(idOf(this), offset >>> 0, count >>> 0);
  }

  /** @param {string} data */
  appendData(data) {
    requireArguments(arguments.length, 1);
    op.appendData(idOf(this), `${data}`);
  }

  /**
   * @param {number} offset
   * @param {string} data
   */
  insertData(offset, data) {
    requireArguments(arguments.length, 2);
    op.replaceData(idOf(this), offset >>> 0, 0, `${data}`);
  }

  /**
   * @param {number} offset
   * @param {number} count
   */
  deleteData(offset, count) {
    requireArguments(arguments.length, 2);
    op.replaceData(idOf(this), offset >>> 0, count >>> 0, "");
  }

  /**
   * @param {number} offset
   * @param {number} count
   * @param {string} data
   */
  replaceData(offset, count, data) {
    requireArguments(arguments.length, 3);
    op.replaceData(idOf(this), offset >>> 0, count >>> 0, `${data}`);
  }
}

export class Text extends CharacterData {
  constructor(data = "") {
    super(INTERNAL);
    bindWrapper(op.createTextNode(idOf(realmDocument()), `${data}`), localKind("Text"), this);
  }

  /** @param {number} offset */
  splitText(offset) {
    requireArguments(arguments.length, 1);
    return wrap(op.splitText(idOf(this), offset >>> 0));
  }

  get wholeText() {
    return op.wholeText(idOf(this));
  }
}

export class CDATASection extends Text {
  constructor() {
    super();
    throw new TypeError("Illegal constructor");
  }
}

export class ProcessingInstruction extends CharacterData {
  get target() {
    return nodeName(this);
  }
}

export class Comment extends CharacterData {
  constructor(data = "") {
    super(INTERNAL);
    bindWrapper(op.createComment(idOf(realmDocument()), `${data}`), localKind("Comment"), this);
  }
}

expose({ CharacterData, Text, CDATASection, ProcessingInstruction, Comment });
include(CharacterData.prototype, ChildNode);
include(CharacterData.prototype, NonDocumentTypeChildNode);
include(Text.prototype, Slottable);
defineUnscopables(CharacterData.prototype, CHILD_NODE_UNSCOPABLES);
