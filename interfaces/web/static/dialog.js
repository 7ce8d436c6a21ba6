// The one dialog: sheets, forms, audits, seats and the replay all open in it.

import { $, calm, fill } from "./page.js";
import { startReplay } from "./replay.js";
import { ask } from "./server.js";

const dialog = $("#dialog");
const content = $(".content", dialog);
let showing = null;
let asked = 0;

export function open(html) {
  asked++;
  calm();
  content.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  const viewer = $(".viewer", content);
  dialog.className = viewer ? "full" : $("[data-wide]", content) ? "wide" : "";
  if (viewer) startReplay(viewer);
  ($("[autofocus], .fields input, .fields select", content) ?? $(".close", dialog)).focus();
  dialog.scrollTop = 0;
}

export function close() {
  asked++;
  dialog.close();
  calm();
  content.innerHTML = "";
}

const fetched = async (what, body) => (await ask(`/show/${what}`, body)).text();

// Only the latest wish counts, however the replies overtake one another.
export async function show(what, body) {
  const own = ++asked;
  const slow = setTimeout(() => {
    if (own !== asked) return;
    open('<p class="hint busy">Working it out. The table plays on meanwhile.</p>');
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

export const staysOpen = () => dialog.open && $("[data-refresh]", content);

export async function refresh() {
  if (!staysOpen()) return;
  const own = ++asked;
  const html = await fetched(showing);
  if (own === asked) fill(content, html);
}

export function filled(form) {
  const values = {};
  for (const [name, value] of new FormData(form)) (values[name] ??= []).push(value);
  const { verb, amending } = form.dataset;
  return { verb, filled: values, amending: amending && JSON.parse(amending) };
}

// What can be picked in one field may depend on another, so the server draws the form again.
export async function redraw(form) {
  const own = ++asked;
  const html = await fetched("form", filled(form));
  if (own !== asked) return;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  // Whatever was typed while the reply was on its way stays.
  for (const input of fresh.querySelectorAll(".fields input:not([type=checkbox])")) {
    const old = form.elements[input.name];
    if (old?.tagName === "INPUT") input.setAttribute("value", old.value);
  }
  fill($(".fields", form), $(".fields", fresh).innerHTML);
}

dialog.addEventListener("click", (event) => event.target.matches(".close") && close());
dialog.addEventListener("mousedown", ({ target, detail, offsetX, offsetY }) => {
  const inside =
    offsetX >= 0 && offsetX <= dialog.offsetWidth && offsetY >= 0 && offsetY <= dialog.scrollHeight;
  if (target === dialog && detail === 1 && !inside) close();
});
dialog.addEventListener("cancel", (event) => event.target === dialog && close());
