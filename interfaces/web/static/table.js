// The table. The server draws everything; an element's data attribute says what a tap on it does.

import { act, send, sendWithoutDice, submit } from "./acting.js";
import * as dialog from "./dialog.js";
import * as files from "./files.js";
import * as forms from "./form.js";
import "./journal.js";
import * as map from "./map.js";
import * as odds from "./odds.js";
import * as outbox from "./outbox.js";
import { $, $$, calm, complain, fill } from "./page.js";
import "./past.js";
import * as receipts from "./receipts.js";
import { expectNewLink, latest } from "./screen.js";
import { ask, token } from "./server.js";
import * as turnOrder from "./turn_order.js";
import * as zoom from "./zoom.js";

async function revoke(seat) {
  if (!confirm(`Revoke the link of ${seat}? It stops working at once, and a new one is made.`))
    return;
  const own = seat === latest.seat && expectNewLink();
  const { link } = await (await ask("/api/revoke", { seat })).json();
  if (own) location.hash = new URL(link).hash;
  else await dialog.refresh();
}

function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const it of $$(".tabs button")) it.setAttribute("aria-current", it.dataset.tab === tab);
}

const TAPS = {
  do: act,
  expert: (_, from) =>
    sendWithoutDice("the expert’s turn", "/api/expert", { seen: outbox.seen() }, from),
  hex: (_, hex) => act(map.commandFor(hex), hex),
  load: (name, from) => sendWithoutDice(`load ${name}`, "/api/load", { name }, from),
  amend: (change, from) => send("amend", "/api/amend", JSON.parse(change), from),
  show: (what) => dialog.show(what),
  verify: receipts.verify,
  form: (form) => dialog.show("form", JSON.parse(form)),
  preview: (change) => dialog.show("preview", JSON.parse(change)),
  piece: map.pick,
  zoom: (factor) => zoom.by(+factor),
  dismiss: (id) => fill($(`#${id}`), ""),
  revoke,
  save: async (path, { dataset }) =>
    files.save(await (await ask(path)).blob(), latest.title + dataset.ending),
  receipts: (what) => receipts.TAPS[what](),
  odds(query) {
    dialog.close();
    showTab("play");
    return odds.show(query);
  },
  open(id) {
    dialog.open($(`#${id}`).innerHTML);
    receipts.show();
  },
  tab: showTab,
  prepare: () => location.assign(`/prepare#${token}`),
};

const UPLOADS = {
  scenario: (file, input) => sendWithoutDice(`load ${file.name}`, "/api/load", file, input),
  receipt: (file) => receipts.bringBack(file.text),
};

function on(type, handle) {
  document.addEventListener(type, async (event) => {
    try {
      await handle(event, event.target);
    } catch (error) {
      complain(error);
    }
  });
}

on("click", (_, target) => {
  const element = target.closest("button, [role=button]");
  const name = element && Object.keys(TAPS).find((it) => it in element.dataset);
  if (name) return TAPS[name](element.dataset[name], element);
});
on("submit", (event, form) => {
  event.preventDefault();
  return form.id === "receipt" ? receipts.bringBack(form.elements.words.value) : submit(form);
});
on("change", async (_, target) => {
  const upload = UPLOADS[target.dataset.upload];
  if (upload) return upload(await files.picked(target), target);
  if (target.name === "place") return map.redrawn();
  if (target.closest("form.command .fields")) return forms.changed(target);
});
on("keydown", (event, target) => {
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (target.closest("#map svg")) map.steer(event);
  if ($("#dialog").open || (target.matches("input") && (target.value || event.key === "/"))) return;
  if (event.key === "/") {
    event.preventDefault();
    $("#command").elements.text.focus();
  } else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !event.repeat) {
    event.preventDefault();
    $(`#history [data-do=${event.shiftKey ? "redo" : "undo"}]`)?.click();
  }
});

$("#toast").addEventListener("click", calm);
addEventListener("hashchange", () => location.reload());
turnOrder.listen((text, card) => act(text, card).catch(complain));
outbox.resume().catch(complain);
