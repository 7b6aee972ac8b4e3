// https://html.spec.whatwg.org/multipage/forms.html#the-form-element

import {
  collectionSlot,
  collectionTraits,
  HTMLCollection,
  LiveNodes,
  liveNodeList,
  NodeList,
  nodeListSlot,
} from "../dom/collections.js";
import { defineEvent, Event } from "../dom/event.js";
import { fireEvent } from "../dom/event-target.js";
import { defineLegacyObject } from "../dom/legacy-objects.js";
import { idOf, wrap } from "../dom/wrappers.js";
import { hooks, op } from "../kernel.js";
import { defineSlot } from "../slots.js";
import { blobSlot, createFile } from "../file-api/blob.js";
import { createFormData, formDataSlot, formEntries } from "../fetch/form-data.js";
import {
  defineIndexedIterator,
  expose,
  INTERNAL,
  include,
  requireArguments,
  sameObject,
} from "../webidl/index.js";
import { defineElement, htmlId } from "./html-element.js";
import { selectedFiles } from "./input.js";
import { ENCTYPES, HYPERLINK_TYPES, METHODS, URL_ENCODED } from "./keywords.js";
import { ACTION, BOOLEAN, enumerated, STRING, tokens } from "./reflection.js";
import { VALIDITY_CHECKS } from "./validation.js";

/** A form's controls, which several may share a name among. */
class Controls extends LiveNodes {
  #withImages;

  /**
   * @param {object} form
   * @param {boolean} withImages
   */
  constructor(form, withImages) {
    super(form, () => op.htmlCollection(idOf(form), "formElements"), op.membershipVersion);
    this.#withImages = withImages;
  }

  supportedNames() {
    return op.formNames(idOf(this.owner), this.#withImages);
  }

  /** @param {string} name */
  group(name) {
    return op.formNamedElements(idOf(this.owner), name, this.#withImages);
  }

  /** @param {string} name */
  named(name, ids = this.group(name)) {
    if (ids.length < 2) return wrap(ids[0] ?? null) ?? undefined;
    return sameObject(this, name, () =>
      liveNodeList(this.owner, () => this.group(name), RadioNodeList),
    );
  }
}

/** The form's own named properties also remember a control by the names that it once had. */
class FormProperties extends Controls {
  /** @type {Map<string, number>} */
  #pastNames = new Map();

  /** @param {string} name */
  named(name, ids = this.group(name)) {
    if (ids.length === 1) this.#pastNames.set(name, ids[0]);
    if (ids.length > 0) return super.named(name, ids);
    const past = this.#pastNames.get(name);
    if (past !== undefined && op.isFormOwner(idOf(this.owner), past)) return wrap(past);
    this.#pastNames.delete(name);
    return undefined;
  }
}

/** @param {object} list */
function radiosOf(list) {
  const ids = /** @type {LiveNodes} */ (nodeListSlot.get(list)).ids();
  return ids.filter((id) => op.controlType(id) === "radio");
}

class RadioNodeList extends NodeList {
  get value() {
    const checked = radiosOf(this).find((id) => op.isChecked(id));
    return checked === undefined ? "" : op.controlValue(checked);
  }

  set value(value) {
    const text = `${value}`;
    const match = radiosOf(this).find((id) => op.controlValue(id) === text);
    if (match !== undefined) op.setChecked(match, true);
  }
}

/** @type {import("../slots.js").Slot<Controls>} */
const controlsSlot = /** @type {any} */ (collectionSlot);

/** @type {import("../slots.js").Slot<Controls>} */
const formSlot = defineSlot("HTMLFormElement");

class HTMLFormControlsCollection extends HTMLCollection {
  /** @param {string} name */
  namedItem(name) {
    requireArguments(arguments.length, 1);
    return controlsSlot.get(this).named(`${name}`) ?? null;
  }
}

expose({ RadioNodeList, HTMLFormControlsCollection });

/** @type {import("../dom/legacy-objects.js").Traits<Controls>} */
const traits = {
  ...collectionTraits,
  names: (controls) => controls.supportedNames(),
  namedItem: (controls, name) => controls.named(name),
};
const createControls = defineLegacyObject(controlsSlot, traits);
const createForm = defineLegacyObject(formSlot, { ...traits, overrideBuiltIns: true });

/** @param {unknown} submitter */
function submitterId(submitter) {
  return submitter === null || submitter === undefined ? null : htmlId(submitter);
}

const HTMLFormElement = defineElement(
  "HTMLFormElement",
  "form",
  {
    "acceptCharset=accept-charset name rel target": STRING,
    action: ACTION,
    autocomplete: enumerated("on off", "on"),
    elements: {
      get: (_, name, form) =>
        sameObject(form, name, () =>
          createControls(new HTMLFormControlsCollection(INTERNAL), new Controls(form, false)),
        ),
    },
    "encoding=enctype enctype": enumerated(ENCTYPES, URL_ENCODED),
    length: { get: (_id, _name, form) => formSlot.get(form).length },
    method: enumerated(METHODS, "get"),
    noValidate: BOOLEAN,
    "relList=rel": tokens(HYPERLINK_TYPES),
  },
  { decorate: (form) => createForm(form, new FormProperties(form, true)) },
);

defineIndexedIterator(HTMLFormElement.prototype);
include(HTMLFormElement.prototype, {
  ...VALIDITY_CHECKS,
  submit() {
    op.submitForm(idOf(this));
  },
  requestSubmit(submitter = null) {
    op.requestSubmit(idOf(this), submitterId(submitter));
  },
  reset() {
    op.resetForm(idOf(this));
  },
});

defineEvent("SubmitEvent", Event, {
  submitter: (/** @type {unknown} */ value) => wrap(submitterId(value)),
  agentInvoked: false,
});

const FormDataEvent = defineEvent("FormDataEvent", Event, {
  formData(/** @type {unknown} */ value) {
    formDataSlot.get(value);
    return value;
  },
});

/**
 * Shows the entry list that Python is constructing to the form's `formdata` listeners.
 * @param {number} id
 * @returns {[string, any][]} The entries as they left them.
 */
function fireFormData(id) {
  /** @type {[string, any][]} */
  const entries = op.pendingEntries(id).map(([name, value, type, modified], index) => {
    if (type === null) return [name.toWellFormed(), value.toWellFormed()];
    const source = op.pendingEntrySource(id, index);
    const file = source && selectedFiles(source[0])[source[1]];
    return [
      name.toWellFormed(),
      file ?? createFile(op.pendingEntryContent(id, index), value, type, modified),
    ];
  });
  const formData = createFormData(entries);
  fireEvent(wrap(id), "formdata", FormDataEvent, { bubbles: true, formData });
  return [...formDataSlot.get(formData)];
}

/** @type {import("../slots.js").Slot<[string, any][]>} */
const submittedSlot = defineSlot("submitted form");

/** @param {any} element The form that was last submitted, or its submitter. */
export function submittedFormData(element) {
  return createFormData([
    ...(submittedSlot.find(element) ?? submittedSlot.find(element.form) ?? []),
  ]);
}

/** @param {number} id */
hooks.fireFormData = (id) => {
  const entries = fireFormData(id);
  submittedSlot.set(wrap(id), entries);
  op.clearPendingEntries(id);
  for (const [name, value] of entries) {
    const file = blobSlot.find(value);
    op.appendPendingEntry(id, name, file?.name ?? value, file?.type ?? "", file?.bytes ?? null);
  }
};

formEntries.read = (form, submitter) => {
  const id = htmlId(form, "form");
  op.beginEntryList(id, submitterId(submitter));
  try {
    return fireFormData(id);
  } finally {
    op.endEntryList(id);
  }
};
