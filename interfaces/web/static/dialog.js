// The one dialog: sheets, forms, audits, seats and the replay all open in it.

import { shifted } from "./double_tap.js";
import { $, calm, fill } from "./page.js";
import { handTo } from "./real_dice.js";
import { startReplay } from "./replay.js";
import { Refused, ask } from "./server.js";

const dialog = $("#dialog");
const content = $(".content", dialog);
let showing = null;
let asked = 0;
let refreshed = 0;
let drawn = "";

export function open(html) {
  asked++;
  calm();
  shifted();
  content.innerHTML = drawn = html;
  if (!dialog.open) dialog.showModal();
  const [viewer, form] = [$(".viewer", content), $("form.command", content)];
  dialog.className = viewer ? "full" : $("[data-wide]", content) ? "wide" : "";
  if (viewer) startReplay(viewer);
  if (form) handTo(form);
  // What has to be typed comes before a choice that is already made.
  const first =
    $(".fields input:invalid", content) ?? $("[autofocus], .fields :is(input, select)", content);
  (first ?? $(".close", dialog)).focus();
  dialog.scrollTop = 0;
}

export function close() {
  asked++;
  if (dialog.open) shifted();
  dialog.close();
  calm();
  content.innerHTML = "";
}

const fetched = async (what, body) => (await ask(`/show/${what}`, body)).text();

// Only the latest wish counts, however the replies overtake one another.
export async function show(what, body) {
  const own = ++asked;
  const slow = setTimeout(() => {
    // A form stays, since its preview may be refused.
    if (own !== asked || $("form[data-amending]", content)) return;
    open('<p class="hint busy">Working it out…</p>');
    asked = own;
  }, 300);
  try {
    const html = await fetched(what, body);
    if (own !== asked) return;
    showing = what;
    open(html);
  } catch (error) {
    if ($(".busy", content)) content.innerHTML = "";
    throw error;
  } finally {
    clearTimeout(slow);
  }
}

// What is marked to refresh follows the game, and stays open after a command given from it.
export const staysOpen = () => dialog.open && $("[data-refresh]", content);

export async function refresh() {
  if (!staysOpen()) return;
  const [own, shown] = [++refreshed, content.firstElementChild];
  const current = () => own === refreshed && shown.isConnected;
  try {
    const html = await fetched(showing);
    if (current() && html !== drawn) fill(content, (drawn = html));
  } catch (error) {
    // What it showed is gone, as the sheet of somebody who was removed is.
    if (error instanceof Refused && current()) close();
  }
}

dialog.addEventListener("click", (event) => event.target.matches(".close") && close());
dialog.addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const outside = target === dialog && (x < left || x > right || y < top || y > bottom);
  if (outside && !$("[data-begun]", content)) close();
});
dialog.addEventListener("cancel", (event) => event.target === dialog && close());
