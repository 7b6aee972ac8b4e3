// https://dom.spec.whatwg.org/#xpath

import { op } from "../kernel.js";
import {
  defineConstants,
  expose,
  INTERNAL,
  include,
  requireArguments,
  requireInternal,
  toNullableString,
} from "../webidl/index.js";
import { Document } from "./document.js";
import { idOf, wrapAll } from "./wrappers.js";

const TYPES = {
  ANY_TYPE: 0,
  NUMBER_TYPE: 1,
  STRING_TYPE: 2,
  BOOLEAN_TYPE: 3,
  UNORDERED_NODE_ITERATOR_TYPE: 4,
  ORDERED_NODE_ITERATOR_TYPE: 5,
  UNORDERED_NODE_SNAPSHOT_TYPE: 6,
  ORDERED_NODE_SNAPSHOT_TYPE: 7,
  ANY_UNORDERED_NODE_TYPE: 8,
  FIRST_ORDERED_NODE_TYPE: 9,
};

/** What Python calls the first five types. */
const VALUE_KINDS = /** @type {const} */ (["any", "number", "string", "boolean", "nodes"]);
const ITERATORS = [TYPES.UNORDERED_NODE_ITERATOR_TYPE, TYPES.ORDERED_NODE_ITERATOR_TYPE];
const SNAPSHOTS = [TYPES.UNORDERED_NODE_SNAPSHOT_TYPE, TYPES.ORDERED_NODE_SNAPSHOT_TYPE];

class XPathResult {
  #type;
  #value;
  #context;
  #version;
  #position = 0;

  /** @param {any[]} parameters The token, the type, the value and the context node. */
  constructor(...parameters) {
    requireInternal(parameters[0]);
    [, this.#type, this.#value, this.#context] = parameters;
    this.#version = op.elementsVersion(idOf(this.#context));
  }

  get resultType() {
    return this.#type;
  }

  get numberValue() {
    return +this.#valueIf([TYPES.NUMBER_TYPE]);
  }

  get stringValue() {
    return this.#valueIf([TYPES.STRING_TYPE]);
  }

  get booleanValue() {
    return this.#valueIf([TYPES.BOOLEAN_TYPE]);
  }

  get singleNodeValue() {
    return this.#valueIf([TYPES.ANY_UNORDERED_NODE_TYPE, TYPES.FIRST_ORDERED_NODE_TYPE])[0] ?? null;
  }

  get invalidIteratorState() {
    return this.#isStale();
  }

  get snapshotLength() {
    return this.#valueIf(SNAPSHOTS).length;
  }

  iterateNext() {
    const nodes = this.#valueIf(ITERATORS);
    if (this.#isStale()) {
      throw new DOMException("The document has changed since the evaluation.", "InvalidStateError");
    }
    return nodes[this.#position++] ?? null;
  }

  /** @param {number} index */
  snapshotItem(index) {
    requireArguments(arguments.length, 1);
    return this.#valueIf(SNAPSHOTS)[index >>> 0] ?? null;
  }

  #isStale() {
    return (
      ITERATORS.includes(this.#type) && op.elementsVersion(idOf(this.#context)) !== this.#version
    );
  }

  /** @param {number[]} types */
  #valueIf(types) {
    if (!types.includes(this.#type)) throw new TypeError("The result is of another type.");
    return this.#value;
  }
}

/**
 * @param {any} resolver
 * @param {string} prefix
 * @returns {[string, string]}
 */
function resolvePrefix(resolver, prefix) {
  const namespace = toNullableString(
    typeof resolver === "function" ? resolver(prefix) : resolver?.lookupNamespaceURI(prefix),
  );
  if (!namespace) throw new DOMException(`The prefix '${prefix}' is unknown.`, "NamespaceError");
  return [prefix, namespace];
}

class XPathExpression {
  #text;
  #namespaces;

  /** @param {any[]} parameters The token, the text and the resolver. */
  constructor(...parameters) {
    const [token, text, resolver] = parameters;
    requireInternal(token);
    this.#text = `${text}`;
    this.#namespaces = op.xpathPrefixes(this.#text).map((each) => resolvePrefix(resolver, each));
  }

  /** @param {object} context */
  evaluate(context, type = 0) {
    const wanted = type & 0xffff;
    if (wanted > TYPES.FIRST_ORDERED_NODE_TYPE) {
      throw new DOMException(`${wanted} is not a result type.`, "NotSupportedError");
    }
    const asked = VALUE_KINDS[wanted] ?? "nodes";
    const [kind, value] = op.evaluateXpath(this.#text, this.#namespaces, idOf(context), asked);
    const actual = wanted || VALUE_KINDS.indexOf(kind);
    return new XPathResult(
      INTERNAL,
      actual,
      Array.isArray(value) ? wrapAll(value) : value,
      context,
    );
  }
}

const { evaluate } = XPathExpression.prototype;

const XPathEvaluatorBase = {
  /** @param {string} expression */
  createExpression(expression, resolver = null) {
    requireArguments(arguments.length, 1);
    return new XPathExpression(INTERNAL, expression, resolver);
  },

  /** @param {object} node */
  createNSResolver(node) {
    idOf(node);
    return node;
  },

  /**
   * @param {string} expression
   * @param {object} context
   */
  evaluate(expression, context, resolver = null, type = 0) {
    return evaluate.call(new XPathExpression(INTERNAL, expression, resolver), context, type);
  },
};

class XPathEvaluator {}

expose({ XPathResult, XPathExpression, XPathEvaluator });
defineConstants(XPathResult, TYPES);
include(XPathEvaluator.prototype, XPathEvaluatorBase);
include(Document.prototype, XPathEvaluatorBase);
