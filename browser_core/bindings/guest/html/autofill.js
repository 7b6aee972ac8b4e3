// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#autofill-processing-model

import { op } from "../kernel.js";
import { asciiLowercase, setString } from "./reflection.js";

const NORMAL_FIELDS = `name honorific-(prefix|suffix) (given|additional|family)-name nickname
  organization(-title)? username (new|current)-password one-time-code street-address
  address-line[1-3] address-level[1-4] country(-name)? postal-code cc-((given|additional|family)-)?name
  cc-(number|csc|type) cc-exp(-month|-year)? transaction-(currency|amount) language
  bday(-day|-month|-year)? sex url photo`.replace(/\s+/g, "|");
const CONTACT_FIELDS =
  "tel(-(country-code|national|area-code|local(-prefix|-suffix)?|extension))?|email|impp";
const DETAILS = new RegExp(
  "^(on|off|webauthn|(section-\\S* )?((shipping|billing) )?" +
    `(${NORMAL_FIELDS}|((home|work|mobile|fax|pager) )?(${CONTACT_FIELDS}))( webauthn)?)$`,
);

/** @type {import("./reflection.js").Reflection} */
export const AUTOCOMPLETE = {
  get(id, name) {
    const tokens = (op.plainAttribute(id, name) ?? "").match(/[^\t\n\f\r ]+/g) ?? [];
    const value = asciiLowercase(tokens.join(" "));
    const isSwitch = value === "on" || value === "off";
    return DETAILS.test(value) && !(isSwitch && op.controlType(id) === "hidden") ? value : "";
  },
  set: setString,
};
