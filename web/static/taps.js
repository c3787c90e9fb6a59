// A tap counts only for what the person could have seen.
//
// After every change to the page, each control is compared with what it was: its label, its place and, on a game's own
// screens, the state of the table. One that differs is held back for a moment: anywhere if someone else caused the
// change, and otherwise only under the last tap, where the second half of a double tap would land.

/** In milliseconds. */
export const reaction = { glance: 1000, doubleTap: 650 };

const CONTROLS = "button, a[href], input[type=checkbox], [role=button]";
const FINGER = 12;
const SHIFT = 8;

const known = new WeakMap();
const holds = new WeakMap();
let moves = 0;
let causedByOther = false;
let lastTap = null;
let touched = null;
let acting = null; // the control whose tap is being handled

function describe(control) {
  const followsTable = Boolean(control.closest("[data-live]")) && !control.closest("dialog");
  return {
    meaning: `${followsTable ? moves : ""} ${control.getAttribute("aria-label") ?? control.textContent}`,
    box: control.getBoundingClientRect(),
  };
}

const shifted = (one, other) => Math.abs(one.x - other.x) > SHIFT || Math.abs(one.y - other.y) > SHIFT;

function isUnderFinger({ left, right, top, bottom }) {
  if (!lastTap) return false;
  const { x, y } = lastTap;
  return x > left - FINGER && x < right + FINGER && y > top - FINGER && y < bottom + FINGER;
}

/** Holds a control back until `over` settles. */
function hold(control, over, { byOther = false } = {}) {
  const held = holds.get(control) ?? { count: 0 };
  if (!held.count && control.getAttribute("aria-disabled") === "true") return;
  held.count += 1;
  held.byOther = byOther;
  holds.set(control, held);
  control.setAttribute("aria-disabled", "true");
  const release = () => {
    held.count -= 1;
    if (!held.count) control.removeAttribute("aria-disabled");
  };
  over.then(release, release);
}

const after = (time) => new Promise((resolve) => setTimeout(resolve, time));

function survey() {
  const time = causedByOther ? reaction.glance : reaction.doubleTap;
  const over = after(time);
  for (const control of document.querySelectorAll(CONTROLS)) {
    const was = known.get(control);
    const now = describe(control);
    known.set(control, now);
    const sameMeaning = was?.meaning === now.meaning;
    if (!time || (sameMeaning && !shifted(was.box, now.box))) continue;
    if (causedByOther) hold(control, over, { byOther: true });
    else if (isUnderFinger(now.box) && !(sameMeaning && control === lastTap.control)) hold(control, over);
  }
}

/** Scrolling moves controls, but the person did it. */
function followScrolling() {
  for (const control of document.querySelectorAll(CONTROLS)) {
    const was = known.get(control);
    if (was) was.box = control.getBoundingClientRect();
  }
}

function judge(event, onMissed) {
  const control = event.target.closest(CONTROLS);
  if (!event.isTrusted) return;
  const held = holds.get(control);
  const changedWhileDown = reaction.glance > 0 && control && touched?.control === control && touched.meaning !== describe(control).meaning;
  touched = null;
  if (held?.count || changedWhileDown) {
    event.preventDefault();
    event.stopPropagation();
    if (held?.byOther) onMissed();
    return;
  }
  const box = event.target.getBoundingClientRect();
  const byKeyboard = event.detail === 0;
  lastTap = {
    control,
    x: byKeyboard ? box.x + box.width / 2 : event.clientX,
    y: byKeyboard ? box.y + box.height / 2 : event.clientY,
  };
  causedByOther = false;
  acting = control;
  setTimeout(() => {
    acting = null;
  });
}

export function tableMoved({ own }) {
  moves += 1;
  causedByOther = !own;
  setTimeout(survey); // the page may look the same although its buttons now mean something else
}

/** The control that sent a request takes no more taps until the request is over. */
export function awaitReply(request) {
  if (acting) hold(acting, request);
}

/** `onMissed` is called for a tap that was dropped because someone else had just changed the table. */
export function guardTaps(root, onMissed) {
  new MutationObserver(survey).observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label", "open"] });
  addEventListener("scroll", followScrolling, { capture: true, passive: true });
  addEventListener("resize", followScrolling);
  root.addEventListener("input", () => {
    causedByOther = false;
  });
  root.addEventListener("click", (event) => judge(event, onMissed), true);
  root.addEventListener("pointerdown", (event) => {
    const control = event.target.closest(CONTROLS);
    touched = control && { control, meaning: describe(control).meaning };
  });
}
