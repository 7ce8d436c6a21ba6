// The story so far. Its buttons are the table's own; this follows its fields as they change.

import { $, $$, complain, parsed } from "./page.js";
import { ask } from "./server.js";

const TYPING_MS = 200;
let asked = 0;
let timer;

// The fields stay in place, so that typing is not disturbed.
async function redraw(past) {
  const own = ++asked;
  const fields = $$(".which [name]", past).map((it) => [it.name, it.value]);
  const path = `/show/${past.dataset.view}?${new URLSearchParams(fields)}`;
  const fresh = parsed(await (await ask(path)).text());
  if (own !== asked) return;
  for (const part of [".views", ".found"]) $(part, past).replaceWith($(part, fresh));
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".past .which [name]")) return;
  clearTimeout(timer);
  const past = target.closest(".past");
  timer = setTimeout(() => redraw(past).catch(complain), target.tagName === "INPUT" ? TYPING_MS : 0);
});
