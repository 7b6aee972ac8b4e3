// The live view. The remote page arrives as a picture and as text, and never as markup.

const PAUSE_MS = 700;
const SLIP_PX = 6;
const FORWARDED_KEYS = /^(?:Arrow\w+|Backspace|Delete|End|Enter|Escape|Home|Page\w+|Tab)$/;

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const [picture, keys, finish, screenBox] = ["picture", "keys", "finish", "screen"].map(byId);

/** @type {object[]} */
const waiting = [];
let stamp = "";
let wake = () => {};

/** @param {object} command */
function send(command) {
  waiting.push(command);
  wake();
}

async function look() {
  const body = new URLSearchParams(/** @type {any} */ (new FormData(finish)));
  body.set("commands", JSON.stringify(waiting.splice(0, 200)));
  body.set("size", JSON.stringify([screenBox.clientWidth, Math.round(screen.height * 0.6)]));
  body.set("stamp", stamp);
  const response = await fetch(finish.dataset.look, { method: "POST", body });
  if (response.status === 401) location.reload();
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** @param {any} frame */
function show(frame) {
  stamp = frame.stamp;
  if (frame.picture) picture.src = `data:image/jpeg;base64,${frame.picture}`;
  picture.hidden = false;
  picture.alt = `The tab: ${frame.title}`;
  showAddress(frame.url);
  const standing = frame.is_held ? "You have this tab." : "Watching. A click or a key takes over.";
  byId("standing").textContent = frame.problem || standing;
  byId("reason").hidden = !frame.reason;
  byId("reason").lastElementChild.textContent = frame.reason;
  for (const [kind, message] of frame.dialogs) showDialog(kind, message);
  if (frame.saves_as) showSites(frame.saves_as, frame.sites);
}

/**
 * The origin stands out, since the picture could show any address at all.
 * @param {string} url
 */
function showAddress(url) {
  const parsed = new URL(url);
  const origin = document.createElement("strong");
  origin.textContent = parsed.host ? parsed.origin : url;
  byId("address").replaceChildren(origin, parsed.host ? parsed.pathname + parsed.search : "");
}

/** @type {(kind: string, message: string) => void} */
function showDialog(kind, message) {
  byId("message").textContent = message || "Leave the page? Changes may not be saved.";
  byId("dialog").hidden = false;
  byId("answer").hidden = kind !== "prompt";
  byId("dismiss").hidden = kind === "alert";
  byId(kind === "prompt" ? "answer" : "accept").focus();
}

/** @param {boolean} accept */
function answerDialog(accept) {
  const text = byId("answer").hidden ? null : byId("answer").value;
  if (!byId("dismiss").hidden) send({ kind: "answer", accept, text });
  byId("dialog").hidden = true;
  byId("answer").value = "";
}

/** @type {(name: string, sites: Record<string, boolean>) => void} */
function showSites(name, sites) {
  byId("sites").hidden = byId("abandon").hidden = false;
  byId("done").textContent = `Save as ${name}`;
  for (const [site, isShown] of Object.entries(sites)) {
    let box = [...byId("sites").elements].find((each) => each.value === site);
    if (!box) {
      box = Object.assign(document.createElement("input"), { type: "checkbox", name: "site" });
      box.value = site;
      box.addEventListener("change", () => box.toggleAttribute("data-chosen", true));
      const label = Object.assign(document.createElement("label"), { className: "choice" });
      label.append(box, site);
      byId("sites").append(label);
    }
    if (!box.hasAttribute("data-chosen")) box.checked = isShown;
  }
}

/** @param {MouseEvent} event */
function pointOf(event) {
  const box = picture.getBoundingClientRect();
  const scale = picture.naturalWidth / box.width;
  return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
}

let pressed = { x: 0, y: 0 };
picture.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
  pressed = pointOf(event);
  picture.setPointerCapture(event.pointerId);
});
picture.addEventListener("pointerup", (/** @type {PointerEvent} */ event) => {
  const { x, y } = pointOf(event);
  const [dx, dy] = [x - pressed.x, y - pressed.y];
  const isSwipe = event.pointerType === "touch" && Math.abs(dy) > Math.abs(dx);
  if (Math.hypot(dx, dy) < SLIP_PX) send({ kind: "click", x, y });
  else if (isSwipe) send({ kind: "scroll", ...pressed, dx: 0, dy: -dy });
  else send({ kind: "drag", ...pressed, dx, dy });
  // On a phone that would raise the keyboard at every tap.
  if (event.pointerType === "mouse") keys.focus({ preventScroll: true });
});
picture.addEventListener("wheel", (/** @type {WheelEvent} */ event) => {
  if (document.activeElement !== keys) return;
  event.preventDefault();
  send({ kind: "scroll", ...pointOf(event), dx: event.deltaX, dy: event.deltaY });
});

function sendTyped() {
  if (keys.value) send({ kind: "type", text: keys.value });
  keys.value = "";
}

keys.addEventListener("input", (/** @type {InputEvent} */ event) => {
  if (!event.isComposing) sendTyped();
});
keys.addEventListener("compositionend", sendTyped);
keys.addEventListener("paste", (/** @type {ClipboardEvent} */ event) => {
  event.preventDefault();
  send({ kind: "paste", text: event.clipboardData?.getData("text") ?? "" });
});
keys.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  const selectsAll = (event.ctrlKey || event.metaKey) && event.key === "a";
  if (event.isComposing || !(selectsAll || FORWARDED_KEYS.test(event.key))) return;
  event.preventDefault();
  const held = selectsAll ? "Control+" : event.shiftKey ? "Shift+" : "";
  send({ kind: "press", text: held + event.key });
  if (event.key === "Escape") byId("done").focus();
});

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("button"))) {
  const { key, command } = button.dataset;
  if (key) button.addEventListener("click", () => send({ kind: "press", text: key }));
  if (command) button.addEventListener("click", () => send({ kind: command }));
}
byId("accept").addEventListener("click", () => answerDialog(true));
byId("dismiss").addEventListener("click", () => answerDialog(false));
byId("zoom").addEventListener("click", () => {
  byId("zoom").ariaPressed = `${screenBox.classList.toggle("zoomed")}`;
});

/** What has been typed must get there before the view ends. */
let lastLook = Promise.resolve();
let isIdle = true;
finish.addEventListener("submit", async (/** @type {SubmitEvent} */ event) => {
  if (isIdle && waiting.length === 0) return;
  event.preventDefault();
  await lastLook;
  setTimeout(() => finish.requestSubmit(event.submitter));
});

async function lookOnce() {
  isIdle = waiting.length === 0;
  try {
    const frame = await look();
    if (frame === null) hasEnded = true;
    else show(frame);
  } catch {
    byId("standing").textContent = "The server does not answer. Trying again…";
  }
  isIdle = true;
}

let hasEnded = false;
while (!hasEnded) {
  if (!document.hidden || waiting.length > 0) {
    lastLook = lookOnce();
    await lastLook;
  }
  if (waiting.length > 0) continue;
  await new Promise((resolve) => {
    wake = () => resolve(null);
    setTimeout(wake, PAUSE_MS);
  });
}
waiting.length = 0;
picture.hidden = true;
byId("address").textContent = "";
byId("standing").textContent = "This view has ended, or its link has expired.";

export {};
