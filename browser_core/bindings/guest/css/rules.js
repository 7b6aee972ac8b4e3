// https://drafts.csswg.org/cssom/#css-rules, and the rules that other modules of CSS add.

import { defineLegacyObject } from "../dom/legacy-objects.js";
import { op } from "../kernel.js";
import {
  defineConstants,
  defineIndexedIterator,
  expose,
  include,
  requireArguments,
  requireInternal,
  sameObject,
} from "../webidl/index.js";
import { createDeclaration } from "./declarations.js";
import { handleSlot, kinds, wrapRule, wrapSheet } from "./handles.js";
import { hasMedia, holdsRules, rulesOf } from "./lists.js";
import { camelCase } from "./property-names.js";

/** @type {Record<string, number>} */
const TYPES = {
  style: 1,
  charset: 2,
  import: 3,
  media: 4,
  "font-face": 5,
  page: 6,
  keyframes: 7,
  keyframe: 8,
  margin: 9,
  namespace: 10,
  "counter-style": 11,
  supports: 12,
  "font-feature-values": 14,
};

class CSSRule {
  constructor(token = undefined) {
    requireInternal(token);
  }

  get type() {
    return TYPES[op.ruleKind(handleSlot.get(this))] ?? 0;
  }

  get cssText() {
    return op.ruleText(handleSlot.get(this));
  }

  set cssText(_) {
    handleSlot.get(this);
  }

  get parentStyleSheet() {
    return wrapSheet(op.ruleParents(handleSlot.get(this))[0]);
  }

  get parentRule() {
    return wrapRule(op.ruleParents(handleSlot.get(this))[1]);
  }
}
expose({ CSSRule });
for (const [kind, type] of Object.entries(TYPES)) {
  defineConstants(CSSRule, { [`${kind.replaceAll("-", "_").toUpperCase()}_RULE`]: type });
}

/**
 * @param {string} name
 * @param {string} kind As `css/rules.py` names it; empty for an abstract interface.
 * @param {typeof CSSRule} Parent
 * @param {object[]} mixins
 */
function defineRule(name, kind, Parent, ...mixins) {
  const Interface = class extends Parent {};
  for (const mixin of mixins) include(Interface.prototype, mixin);
  expose({ [name]: Interface });
  if (kind) kinds[kind] = { prototype: Interface.prototype };
  return Interface;
}

/** @param {object} rule */
const preludeOf = (rule) => op.rulePrelude(handleSlot.get(rule));

/** @param {object} rule */
const attributesOf = (rule) => op.ruleAttributes(handleSlot.get(rule));

/** @param {string} name A read-only attribute that is the text before the block. */
const prelude = (name) => ({
  /** @returns {string} */
  get [name]() {
    return preludeOf(this);
  },
});

/** @param {string} names Of attributes, or of descriptors, which are empty if not declared. */
const attributes = (names) =>
  names.split(" ").map((name) => ({
    get [camelCase(name)]() {
      const value = attributesOf(this)[name];
      return value === undefined ? "" : value;
    },
  }));

const hasStyle = {
  /** @returns {any} */
  get style() {
    const handle = handleSlot.get(this);
    return sameObject(this, "style", (parentRule) =>
      createDeclaration(null, { handle, parentRule, pseudo: null }),
    );
  },
  set style(text) {
    op.setDeclarationsText(null, handleSlot.get(this), `${text}`);
  },
};

const hasSelector = {
  get selectorText() {
    return preludeOf(this);
  },
  set selectorText(text) {
    op.setRulePrelude(handleSlot.get(this), `${text}`);
  },
};

const hasRules = {
  get cssRules() {
    return rulesOf(this);
  },
};

const Grouping = defineRule("CSSGroupingRule", "", CSSRule, hasRules, holdsRules);
const Condition = defineRule("CSSConditionRule", "", Grouping, prelude("conditionText"));
defineRule("CSSStyleRule", "style", CSSRule, hasSelector, hasStyle, hasRules, holdsRules);
defineRule("CSSNestedDeclarations", "declarations", CSSRule, hasStyle);
defineRule("CSSMediaRule", "media", Condition, hasMedia);
defineRule("CSSSupportsRule", "supports", Condition);
defineRule(
  "CSSContainerRule",
  "container",
  Condition,
  ...attributes("containerName containerQuery"),
);
defineRule("CSSScopeRule", "scope", Grouping, ...attributes("start end"));
defineRule("CSSStartingStyleRule", "starting-style", Grouping);
defineRule("CSSLayerBlockRule", "layer", Grouping, prelude("name"));
defineRule("CSSLayerStatementRule", "layer-statement", CSSRule, {
  get nameList() {
    return Object.freeze(preludeOf(this).split(/ ?, ?/));
  },
});
defineRule("CSSPageRule", "page", Grouping, hasSelector, hasStyle);
defineRule("CSSMarginRule", "margin", CSSRule, prelude("name"), hasStyle);
defineRule("CSSFontFaceRule", "font-face", CSSRule, hasStyle);
defineRule("CSSNamespaceRule", "namespace", CSSRule, ...attributes("namespaceURI prefix"));
defineRule("CSSPositionTryRule", "position-try", CSSRule, prelude("name"), hasStyle);
defineRule("CSSViewTransitionRule", "view-transition", CSSRule, ...attributes("navigation"));
defineRule("CSSFontFeatureValuesRule", "font-feature-values", CSSRule, prelude("fontFamily"));
defineRule(
  "CSSFontPaletteValuesRule",
  "font-palette-values",
  CSSRule,
  prelude("name"),
  ...attributes("font-family base-palette override-colors"),
);
defineRule(
  "CSSCounterStyleRule",
  "counter-style",
  CSSRule,
  prelude("name"),
  ...attributes(
    "system symbols additive-symbols negative prefix suffix range pad speak-as fallback",
  ),
);
defineRule(
  "CSSPropertyRule",
  "property",
  CSSRule,
  prelude("name"),
  ...attributes("syntax inherits initialValue"),
);
defineRule(
  "CSSImportRule",
  "import",
  CSSRule,
  hasMedia,
  ...attributes("href layerName supportsText"),
  {
    get styleSheet() {
      return wrapSheet(attributesOf(this).styleSheet ?? null);
    },
  },
);

// https://drafts.csswg.org/css-animations/#interface-dom
defineRule("CSSKeyframeRule", "keyframe", CSSRule, hasStyle, {
  get keyText() {
    return preludeOf(this);
  },
  set keyText(text) {
    if (!op.setRulePrelude(handleSlot.get(this), `${text}`)) {
      throw new DOMException(`The key '${text}' is invalid.`, "SyntaxError");
    }
  },
});

const Keyframes = defineRule("CSSKeyframesRule", "keyframes", CSSRule, hasRules, {
  get name() {
    return attributesOf(this).name;
  },
  set name(name) {
    op.setRulePrelude(handleSlot.get(this), `"${op.escapeIdentifier(`${name}`)}"`);
  },
  get length() {
    return op.ruleCount(handleSlot.get(this));
  },
  /** @param {string} text */
  appendRule(text) {
    requireArguments(arguments.length, 1);
    const handle = handleSlot.get(this);
    try {
      op.insertRule(handle, `${text}`, op.ruleCount(handle));
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
  },
  /** @param {string} key */
  findRule(key) {
    requireArguments(arguments.length, 1);
    const handle = handleSlot.get(this);
    return wrapRule(op.ruleAt(handle, op.findKeyframe(handle, `${key}`)));
  },
  /** @param {string} key */
  deleteRule(key) {
    requireArguments(arguments.length, 1);
    const handle = handleSlot.get(this);
    const index = op.findKeyframe(handle, `${key}`);
    if (index >= 0) op.deleteRule(handle, index);
  },
});
defineIndexedIterator(Keyframes.prototype);
kinds.keyframes.decorate = defineLegacyObject(handleSlot, {
  length: (handle) => op.ruleCount(handle),
  item: (handle, index) => wrapRule(op.ruleAt(handle, index)) ?? undefined,
});
