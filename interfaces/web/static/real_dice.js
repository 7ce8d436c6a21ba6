// The faces of real dice are for the very next action. They are used, refused or taken away with
// a word, and never wait for somebody else's roll.

import { $, complain } from "./page.js";
import { Refused } from "./server.js";

const box = $("#command");
let inFlight = false;

const fields = (form) => [form.elements["@faces"], form.elements["@override"]];

function facesIn(form) {
  const [typed, override] = fields(form);
  const faces = (typed?.value ?? "")
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (!faces.every(Number.isSafeInteger))
    throw new Refused("Real dice are whole numbers, as in 14, 5.");
  return { faces, override: faces.length > 0 && Boolean(override?.checked) };
}

function clear() {
  const [typed, override] = fields(box);
  [typed.value, override.checked] = ["", false];
}

// Calls `send` with the dice of the form that it comes from, or else those of the command box.
export async function withDice(from, send) {
  const form = from.closest("form")?.elements["@faces"] ? from.closest("form") : box;
  const dice = facesIn(form);
  const fromBox = form === box && dice.faces.length > 0;
  inFlight ||= fromBox;
  try {
    const reply = await send(dice);
    if (reply && fromBox) clear();
    return reply;
  } catch (error) {
    if (fromBox && error.status === 400) error.message += " Real dice are still filled in.";
    throw error;
  } finally {
    inFlight &&= !fromBox;
  }
}

// For a write that rolls, but cannot take faces.
export function requireNoDice() {
  if (fields(box)[0].value) throw new Refused("That takes no real dice. Clear them first.");
}

// A form that has just opened takes over the dice that were typed before it.
export function handTo(form) {
  const [[typed, override], [into, overrideInto]] = [fields(box), fields(form)];
  if (!typed.value || !into) return;
  into.value = typed.value;
  if (overrideInto) overrideInto.checked = override.checked;
  clear();
}

export function playMovedOn() {
  const [{ value }] = fields(box);
  if (inFlight || !value) return;
  clear();
  complain(new Refused(`Play has moved on, so the real dice (${value}) were not used.`));
}
