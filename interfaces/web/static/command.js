// The command box: completion on Tab, and what was typed before on the arrow keys.

import { $, $$ } from "./page.js";
import { ask } from "./server.js";

const box = $("#command").elements.text;
const words = $("#words");
const typed = [];
let back = 0;

async function suggest() {
  const text = box.value;
  const path = `/api/complete?${new URLSearchParams({ text })}`;
  const found = text
    ? await ask(path)
        .then((it) => it.json())
        .catch(() => [])
    : [];
  if (box.value !== text) return;
  const chip = (word) =>
    Object.assign(document.createElement("button"), {
      type: "button",
      tabIndex: -1,
      textContent: word,
    });
  words.replaceChildren(...found.slice(0, 24).map(chip));
  // On a phone the words push the box down, under the tabs.
  if (document.activeElement === box) box.form.scrollIntoView({ block: "nearest" });
}

function set(text) {
  box.value = text;
  words.replaceChildren();
  suggest();
}

function finish(word) {
  set(`${box.value.replace(/\S*$/, "")}${word} `);
  box.focus();
}

export function remember(text) {
  typed.push(text);
  back = 0;
  if (box.value === text) set("");
}

box.addEventListener("input", suggest);
box.addEventListener("keydown", (event) => {
  const [first] = $$("button", words);
  if (event.key === "Tab" && !event.shiftKey && first) {
    finish(first.textContent);
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    back = Math.min(Math.max(back + (event.key === "ArrowUp" ? 1 : -1), 0), typed.length);
    set(typed[typed.length - back] ?? "");
  } else if (event.key === "Escape") {
    if (first) words.replaceChildren();
    else box.blur();
  } else {
    return;
  }
  event.preventDefault();
});
words.addEventListener(
  "click",
  ({ target }) => target.matches("button") && finish(target.textContent),
);
