// https://dom.spec.whatwg.org/#interface-documentfragment

import { op } from "../kernel.js";
import { defineUnscopables, expose, INTERNAL, include } from "../webidl/index.js";
import { NonElementParentNode, PARENT_NODE_UNSCOPABLES, ParentNode } from "./mixins.js";
import { Node } from "./node.js";
import { bindWrapper, idOf, localKind, realmDocument } from "./wrappers.js";

export class DocumentFragment extends Node {
  constructor() {
    super(INTERNAL);
    const id = op.createDocumentFragment(idOf(realmDocument()));
    bindWrapper(id, localKind("DocumentFragment"), this);
  }
}

expose({ DocumentFragment });
include(DocumentFragment.prototype, NonElementParentNode);
include(DocumentFragment.prototype, ParentNode);
defineUnscopables(DocumentFragment.prototype, PARENT_NODE_UNSCOPABLES);
