// https://w3c.github.io/aria/#ARIAMixin

import { Element } from "../dom/element.js";
import { ELEMENT, ELEMENTS, NULLABLE_STRING, reflect } from "./reflection.js";

const STRINGS = `Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex
  ColIndexText ColSpan Current Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts
  Label Level Live Modal MultiLine MultiSelectable Orientation Placeholder PosInSet Pressed ReadOnly
  Relevant Required RoleDescription RowCount RowIndex RowIndexText RowSpan Selected SetSize Sort
  ValueMax ValueMin ValueNow ValueText`;
const LISTS = "Controls DescribedBy Details ErrorMessage FlowTo LabelledBy";

/**
 * @param {string} names
 * @param {string} suffix
 */
function members(names, suffix) {
  const list = names.split(/\s+/).map((name) => `aria${name}${suffix}=aria-${name.toLowerCase()}`);
  return list.join(" ");
}

reflect(Element.prototype, {
  [`role ${members(STRINGS, "")}`]: NULLABLE_STRING,
  [members("ActiveDescendant", "Element")]: ELEMENT,
  [members(LISTS, "Elements")]: ELEMENTS,
});
