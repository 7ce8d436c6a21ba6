// Giving commands: by a button, by a form, or typed.

import { remember } from "./command.js";
import * as dialog from "./dialog.js";
import { wrote } from "./double_tap.js";
import * as forms from "./form.js";
import * as outbox from "./outbox.js";
import { $, calm, complain } from "./page.js";
import { requireNoDice, withDice } from "./real_dice.js";
import { verify } from "./receipts.js";
import { Refused, ask } from "./server.js";

// What the terminal's prompt shows for these words, the page has a dialog for.
const LOOKS = new Map(Object.entries({ help: "topic", audit: "roll", sheet: "who", verify: "" }));
for (const look of ["chapters", "recap", "stats", "replay"]) LOOKS.set(look, "chapter");
LOOKS.set("search", "text").set("journal", "page").set("whispers", "");

// A dialog that was opened while the write was on its way stays open.
export async function send(what, path, body, from) {
  wrote();
  from.classList.add("pending");
  try {
    const reply = await outbox.write(what, path, body);
    if (!reply) return reply;
    calm();
    if (from.closest("dialog") && from.isConnected && !dialog.staysOpen()) dialog.close();
    if (reply.notice && !isUndo(what)) complain({ message: reply.notice });
    return reply;
  } finally {
    from.classList.remove("pending");
  }
}

const isUndo = (text) => text.trim().toLowerCase() === "undo";

// An undo that is typed asks whatever its button would.
export async function act(text, from) {
  const question = (isUndo(text) ? $("#history [data-do=undo]") : from)?.dataset.confirm;
  if (question && !confirm(question)) return;
  return withDice(from, (dice) =>
    send(text, "/api/do", { text, seen: outbox.seen(), ...dice }, from),
  );
}

export function sendWithoutDice(...write) {
  requireNoDice();
  return send(...write);
}

async function obey(text, form) {
  try {
    return await act(text, form);
  } catch (error) {
    const [word, ...words] = text.trim().split(/\s+/);
    const [look, rest] = [word.toLowerCase(), words.join(" ")];
    if (error.status !== 400 || !LOOKS.has(look)) throw error;
    if (look === "sheet" && !rest) throw new Refused("Say whose sheet: sheet NAME");
    const query = new URLSearchParams(rest ? { [LOOKS.get(look)]: rest } : {});
    await (look === "verify" ? verify() : dialog.show(`${look}?${query}`));
    return true;
  }
}

async function sendForm(form, dice) {
  const { verb, filled, amending } = forms.filled(form);
  if (amending) {
    const { text } = await (await ask("/api/compose", { verb, filled })).json();
    return dialog.show("preview", { ...amending, text, ...dice });
  }
  const done = await send(verb, "/api/form", { verb, filled, seen: outbox.seen(), ...dice }, form);
  // A new seat is of no use until its player has scanned its code.
  if (done && verb === "seat") {
    await dialog.show(`seats?${new URLSearchParams({ unfolded: filled.seat[0].trim() })}`);
  }
}

export async function submit(form) {
  if (form.id === "command") {
    const text = form.elements.text.value;
    if (text.trim() && (await obey(text, form))) remember(text);
  } else if (form.dataset.says) {
    await act(`${form.dataset.says} ${form.elements.words.value}`, form);
  } else {
    forms.submitting(form);
    calm();
    await withDice(form, (dice) => sendForm(form, dice)).catch((error) => {
      if (!(form.isConnected && forms.blame(form, error))) throw error;
    });
  }
}
