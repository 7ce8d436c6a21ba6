// The line that says that a tap is on its way, or that the table is out of reach.

import { $$ } from "./page.js";

const NOTICE_MS = 500;
const OUT_OF_REACH = "The table is out of reach.";

let trouble = "";
let pending = null; // { what, noticed, overdue }

function show() {
  const late = trouble || (pending?.overdue ? OUT_OF_REACH : "");
  let words = trouble && `${trouble} What you see may be old.`;
  if (pending && late) words = `${late} “${pending.what}” waits, and will count once at most.`;
  else if (pending?.noticed) words = `Sending “${pending.what}”…`;
  for (const line of $$(".signal")) {
    if (line.textContent !== words) line.textContent = words;
    line.classList.toggle("lost", Boolean(late));
  }
  document.body.ariaBusy = String(Boolean(pending));
}

export function streamLost(why = OUT_OF_REACH) {
  trouble = why;
  show();
}

export const streamHeard = () => trouble && streamLost("");

export function sending(what) {
  const own = (pending = { what });
  setTimeout(() => pending === own && notice(), NOTICE_MS);
  show();
}

export function notice(overdue = false) {
  Object.assign(pending, { noticed: true, overdue: overdue || pending.overdue });
  show();
}

export function sent() {
  pending = null;
  show();
}
