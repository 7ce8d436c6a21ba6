// Putting HTML from the server on the page, without losing the reader's place in it.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const MARKS = [..."key do show form hex piece grip".split(" ").map((it) => `data-${it}`), "name"];

function twinOf(element, within) {
  const mark = MARKS.find((name) => element.hasAttribute(name));
  const alike = mark ? $$(`[${mark}]`, within) : [];
  const same = alike.filter((it) => it.getAttribute(mark) === element.getAttribute(mark));
  return same.find((it) => it.value === element.value) ?? same[0];
}

export const parsed = (innerHTML) =>
  Object.assign(document.createElement("template"), { innerHTML }).content;

export function fill(panel, html) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  const kept = $$("[data-key]", panel);
  const typed = $$("input[name]:not([type])", panel).filter((it) => it.value !== it.defaultValue);
  const question = $(".question", panel)?.textContent;
  panel.innerHTML = html;
  // What was half typed stays, but not as the answer to another question.
  for (const old of question === $(".question", panel)?.textContent ? typed : []) {
    const twin = twinOf(old, panel);
    if (twin && !old.form?.matches(".pending")) twin.value = old.value;
  }
  for (const old of kept) {
    const twin = twinOf(old, panel);
    if (twin) Object.assign(twin, "open" in old ? { open: old.open } : { checked: old.checked });
  }
  if (focused) (twinOf(focused, panel) ?? panel).focus({ preventScroll: true });
}

const entries = new Map();

// Entries that have not changed stay as they are, so a screen reader hears only the new ones.
export function tell(story, changed) {
  const list = $("#story");
  for (const [n, html] of Object.entries(changed)) {
    if (entries.get(+n)?.html === html) continue;
    entries.get(+n)?.element.remove();
    entries.set(+n, { html, element: parsed(html).firstElementChild });
  }
  const shown = new Set(story);
  for (const [n, { element }] of entries) {
    if (!shown.has(n) && entries.delete(n)) element.remove();
  }
  const elements = story.map((n) => entries.get(n).element);
  elements.forEach((element, at) => {
    if (list.children[at] !== element) list.insertBefore(element, list.children[at] ?? null);
  });
  const recent = elements.slice(-2).reverse();
  $("#recent ol").replaceChildren(...recent.map((it) => it.cloneNode(true)));
}

let fading;

export function complain(error) {
  const place = $("#dialog").open ? $("#dialog .refusal") : $("#toast");
  place.textContent = error instanceof TypeError ? "The table does not answer." : error.message;
  place.hidden = false;
  place.scrollIntoView({ block: "nearest" });
  clearTimeout(fading);
  fading = setTimeout(() => ($("#toast").hidden = true), 10000);
}

export function calm() {
  $("#toast").hidden = $("#dialog .refusal").hidden = true;
}
