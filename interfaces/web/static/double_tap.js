// The second half of a double tap does nothing, whatever has come under the finger by then.

const DOUBLE_TAP_MS = 400;
const SETTLE_MS = 500;
const NEAR = 30;

let last = null;
let swallowing = false;

const control = (target) => target.closest?.("button, [role=button]");
const meaning = (target) => JSON.stringify({ ...control(target)?.dataset });
const isNear = ({ clientX, clientY }) => Math.hypot(clientX - last.x, clientY - last.y) < NEAR;

function isSecondHalf(event) {
  if (!last || !isNear(event)) return false;
  const { timeStamp: now, target } = event;
  if (last.wrote && now - last.time < DOUBLE_TAP_MS) return true;
  // Undo stays Undo, so it can be tapped again as soon as that is no double tap.
  const same = control(target) && meaning(target) === last.meaning;
  return !same && last.shifted !== undefined && now - last.shifted < SETTLE_MS;
}

// The last tap has put something else where it landed.
export function shifted() {
  if (last) last.shifted ??= performance.now();
}

// The last tap sent a command. Its answer, however slow, shifts the screen.
export function wrote() {
  if (last) Object.assign(last, { wrote: true, shifted: undefined });
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// A list opens, and a field takes the focus, before the click.
addEventListener("mousedown", (it) => (swallowing = isSecondHalf(it)) && swallow(it), true);
addEventListener(
  "click",
  (event) => {
    const begunTooSoon = swallowing;
    swallowing = false;
    // A key press has no `detail`, and is always meant.
    if (!event.detail) return;
    if (begunTooSoon || isSecondHalf(event)) return swallow(event);
    const { timeStamp: time, clientX: x, clientY: y, target } = event;
    last = { time, x, y, meaning: meaning(target) };
  },
  true,
);
addEventListener("keydown", () => (last = null), true);
