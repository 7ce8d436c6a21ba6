// A command's form. What can be picked in one field depends on others, so the server draws it
// again at each change.

import { $, $$, parsed } from "./page.js";
import { ask } from "./server.js";

let asked = 0;

export function filled(form) {
  const values = {};
  for (const [name, value] of new FormData(form)) (values[name] ??= []).push(value);
  const { verb, amending } = form.dataset;
  return { verb, filled: values, amending: amending && JSON.parse(amending) };
}

const texts = (cell) => $$("input:not([type=checkbox])", cell);

// The cell in use stays in the page, since a list that is replaced forgets what was typed into it.
function renew(fields, fresh) {
  const old = new Map([...fields.children].map((it) => [it.dataset.cell, it]));
  const cells = [...fresh.children].map((cell) => {
    const was = old.get(cell.dataset.cell);
    if (was?.contains(document.activeElement) || was?.outerHTML === cell.outerHTML) {
      $(".problem", was).textContent = $(".problem", cell).textContent;
      return was;
    }
    // Whatever was typed while the reply was on its way stays.
    if (was) texts(cell).forEach((it, n) => (it.value = texts(was)[n]?.value ?? it.value));
    return cell;
  });
  for (const it of old.values()) if (!cells.includes(it)) it.remove();
  cells.forEach((cell, n) => {
    if (fields.children[n] !== cell) fields.insertBefore(cell, fields.children[n] ?? null);
  });
}

export async function changed(field) {
  const { form } = field;
  if ("suggests" in field.dataset) {
    $("input", field.parentNode).value = field.value;
    field.value = "";
  }
  const own = ++asked;
  const body = { ...filled(form), changed: field.closest(".cell").dataset.field };
  const html = await (await ask("/show/form", body)).text();
  if (own === asked) renew($(".fields", form), $(".fields", parsed(html)));
}

// Shows a refusal beside the field that it is about, if there is one.
export function blame(form, { place, message }) {
  const cell = $$(".cell", form).findLast((it) => it.dataset.field === place);
  if (!cell) return false;
  $(".problem", cell).textContent = message;
  cell.scrollIntoView({ block: "center" });
  return true;
}

// A redrawing that is still on its way would wipe out the refusal that may come.
export function submitting(form) {
  asked++;
  for (const it of $$(".problem", form)) it.textContent = "";
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("dialog form")) target.form.dataset.begun = "";
});
