// Web IDL's other string types. https://webidl.spec.whatwg.org/#js-USVString

/** @param {unknown} value */
export function toUSVString(value) {
  return `${value}`.toWellFormed();
}

/** @param {unknown} value */
export function toByteString(value) {
  const text = `${value}`;
  if (/[\u0100-\uffff]/.test(text)) throw new TypeError("The string is not all ISO-8859-1.");
  return text;
}
