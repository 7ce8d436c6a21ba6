// What the home page and the preparing page share: one way to handle taps, and one to answer.

import { $ } from "./page.js";

const NOTICE_MS = 8000;
let fading;

export function notify(text, bad = false) {
  const notice = Object.assign($("#notice"), { textContent: text, hidden: !text });
  notice.classList.toggle("problem", bad);
  clearTimeout(fading);
  fading = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

export const inWords = (error) =>
  error.status || error.plain ? error.message : "radlog does not answer. Is it still running?";

export const mistake = (text) => Object.assign(new Error(text), { plain: true });

// A problem is shown in the form that caused it, if there is one.
function report(error, from) {
  const place = from.closest("form")?.querySelector(".problem");
  if (!place) return notify(inWords(error), true);
  Object.assign(place, { textContent: inWords(error), hidden: false });
  place.scrollIntoView({ block: "nearest" });
}

// An element does one thing at a time, so a double click acts once.
export async function attempt(from, work) {
  if (from.ariaBusy === "true") return;
  from.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    report(error, from);
  } finally {
    from.ariaBusy = "false";
  }
}

// `taps` has a function for each data attribute that a button may bear.
export function onTaps(taps) {
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const name = button && Object.keys(taps).find((it) => it in button.dataset);
    const repeated = event.detail > 1 && !("repeats" in (button?.dataset ?? {}));
    if (name && !repeated) attempt(button, () => taps[name](button.dataset[name], button));
  });
}
