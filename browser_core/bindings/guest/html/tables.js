// https://html.spec.whatwg.org/multipage/tables.html

import { idOf, wrap } from "../dom/wrappers.js";
import { op } from "../kernel.js";
import { include, requireArguments } from "../webidl/index.js";
import { defineElement, htmlId } from "./html-element.js";
import { BOOLEAN, COLLECTION, clamped, enumerated, NULL_AS_EMPTY, STRING } from "./reflection.js";

const ALIGNMENT = { "align ch=char chOff=charoff vAlign": STRING };

/** @type {(...localNames: string[]) => import("./reflection.js").Reflection} */
const part = (...localNames) => ({
  get: (id, name) => wrap(op.tablePart(id, name)),
  set(id, name, value) {
    op.setTablePart(
      id,
      name,
      value === null || value === undefined ? null : htmlId(value, ...localNames),
    );
  },
});

/**
 * The methods that add and remove a row or a cell.
 * @param {"Row" | "Cell"} member
 */
function editing(member) {
  return {
    [`insert${member}`](index = -1) {
      return wrap(op.insertTableMember(idOf(this), index | 0));
    },
    /** @param {number} index */
    [`delete${member}`](index) {
      requireArguments(arguments.length, 1);
      op.deleteTableMember(idOf(this), index | 0);
    },
  };
}

const HTMLTableElement = defineElement("HTMLTableElement", "table", {
  "align border frame rules summary width": STRING,
  "bgColor cellPadding cellSpacing": NULL_AS_EMPTY,
  caption: part("caption"),
  "rows tBodies=tBodies": COLLECTION,
  "tFoot tHead": part("thead", "tbody", "tfoot"),
});

include(HTMLTableElement.prototype, editing("Row"));
for (const name of ["Caption", "THead", "TBody", "TFoot"]) {
  const localName = /** @type {"caption" | "thead" | "tbody" | "tfoot"} */ (name.toLowerCase());
  include(HTMLTableElement.prototype, {
    [`create${name}`]() {
      return wrap(op.createTablePart(idOf(this), localName));
    },
  });
  if (localName === "tbody") continue;
  include(HTMLTableElement.prototype, {
    [`delete${name}`]() {
      op.setTablePart(idOf(this), localName, null);
    },
  });
}

const HTMLTableSectionElement = defineElement("HTMLTableSectionElement", "thead tbody tfoot", {
  ...ALIGNMENT,
  rows: COLLECTION,
});
include(HTMLTableSectionElement.prototype, editing("Row"));

const HTMLTableRowElement = defineElement("HTMLTableRowElement", "tr", {
  ...ALIGNMENT,
  bgColor: NULL_AS_EMPTY,
  cells: COLLECTION,
  rowIndex: { get: (id) => op.tableMemberIndex(id, true) },
  sectionRowIndex: { get: (id) => op.tableMemberIndex(id, false) },
});
include(HTMLTableRowElement.prototype, editing("Cell"));

defineElement("HTMLTableCellElement", "td th", {
  ...ALIGNMENT,
  "abbr axis headers height width": STRING,
  bgColor: NULL_AS_EMPTY,
  cellIndex: { get: (id) => op.tableMemberIndex(id, false) },
  colSpan: clamped(1, 1000),
  noWrap: BOOLEAN,
  rowSpan: clamped(0, 65534),
  scope: enumerated("row col rowgroup colgroup"),
});
defineElement("HTMLTableCaptionElement", "caption", { align: STRING });
defineElement("HTMLTableColElement", "col colgroup", {
  ...ALIGNMENT,
  span: clamped(1, 1000),
  width: STRING,
});
