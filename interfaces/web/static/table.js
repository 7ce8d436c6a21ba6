// The table. The server draws everything; an element's data attribute says what a tap on it does.

import { remember } from "./command.js";
import * as dialog from "./dialog.js";
import * as map from "./map.js";
import { $, $$, calm, complain, fill, tell } from "./page.js";
import * as receipts from "./receipts.js";
import { Refused, ask, follow, write } from "./server.js";

// A second tap this soon is the other half of a double tap, even if it lands on a new button.
const DOUBLE_TAP_MS = 400;
const MOST_LINES = 2000;

let seen = null;
let lines = 60;
let writing = false;
let leaving = false;
let lastTap = { time: -Infinity };

const reconnect = follow(() => `/api/events?lines=${lines}`, {
  screen(screen) {
    for (const [id, html] of Object.entries(screen.panels)) fill($(`#${id}`), html);
    tell(screen.story, screen.entries);
    if (screen.panels.turn) $(".decision")?.scrollIntoView({ block: "nearest" });
    map.pick(screen.tip === seen?.tip ? undefined : null);
    const role = { gm: "gm", table: "spectator" };
    const mine = Boolean($("#turn .decision, #turn .up"));
    Object.assign(document.body.dataset, {
      role: Object.hasOwn(role, screen.seat) ? role[screen.seat] : "player",
      records: screen.records,
    });
    document.title = `${mine ? "● " : ""}${screen.title} · radlog`;
    $(".tabs [data-tab=play]").classList.toggle("calling", mine);
    $("#earlier").hidden = lines >= Math.min(screen.records, MOST_LINES);
    $("#signal").textContent = "";
    if (screen.head !== seen?.head) dialog.refresh().catch(() => {});
    receipts.saw((seen = screen));
  },
  lost(why) {
    $("#signal").textContent = $("#door p").textContent = why;
  },
  shutOut(why) {
    if (leaving) return;
    dialog.close();
    document.body.dataset.role = "nobody";
    $("#door p").textContent = why;
  },
});

function hand(form) {
  const typed = form.elements["@faces"]?.value ?? "";
  const faces = typed
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (!faces.every(Number.isSafeInteger))
    throw new Refused("Faces are whole numbers, as in 14, 5.");
  return { faces, override: faces.length > 0 && Boolean(form.elements["@override"]?.checked) };
}

// One write at a time. `body` may be a promise, so that the wait for it counts too.
async function send(path, body) {
  if (writing) return false;
  writing = true;
  document.body.ariaBusy = "true";
  try {
    await write(path, await body);
  } finally {
    writing = false;
    document.body.ariaBusy = "false";
  }
  calm();
  if (!dialog.staysOpen()) dialog.close();
  return true;
}

// Undo and answers mean what the page showed when they were tapped, or else nothing.
const asSeen = (element) => ("asSeen" in element.dataset ? { tip: seen.tip } : {});

async function act(text, from) {
  const box = $("#command");
  const withDice = !from.closest("dialog, #history, #tools, .decision, #agents, #reminder");
  const done = await send("/api/do", { text, ...asSeen(from), ...(withDice && hand(box)) });
  if (done && withDice) {
    box.elements["@faces"].value = "";
    box.elements["@override"].checked = false;
  }
  return done;
}

async function save(path, ending) {
  const href = URL.createObjectURL(await (await ask(path)).blob());
  Object.assign(document.createElement("a"), { href, download: seen.title + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function revoke(seat) {
  if (!confirm(`Revoke the link of ${seat}? It stops working at once, and a new one is made.`))
    return;
  leaving = seat === seen.seat;
  const { link } = await (await ask("/api/revoke", { seat })).json();
  if (leaving) location.hash = new URL(link).hash;
  else await dialog.refresh();
}

async function upload(input) {
  const [file] = input.files;
  const bytes = await file.arrayBuffer();
  input.value = "";
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const start = new Uint8Array(bytes.slice(0, 4096));
    if (start[0] >= 0xfe || !start.includes(0)) {
      throw new Refused(`${file.name} is not UTF-8 text. Save it as UTF-8 and try again.`);
    }
    // It is no text at all, and may be a game. The server names it by how it begins.
    text = String.fromCharCode(...start.map((byte) => byte & 0x7f));
  }
  await send("/api/load", { name: file.name, text });
}

// What the terminal's prompt shows for these words, the page has a dialog for.
const LOOKS = new Map(Object.entries({ help: "topic", audit: "roll", sheet: "who", verify: "" }));
for (const look of ["chapters", "recap", "stats", "replay"]) LOOKS.set(look, "chapter");
LOOKS.set("search", "text");

async function obey(text, form) {
  try {
    return await act(text, form);
  } catch (error) {
    const [word, ...words] = text.trim().split(/\s+/);
    const [look, rest] = [word.toLowerCase(), words.join(" ")];
    if (error.status !== 400 || !LOOKS.has(look)) throw error;
    if (look === "sheet" && !rest) throw new Refused("Say whose sheet: sheet NAME");
    await dialog.show(`${look}?${new URLSearchParams(rest ? { [LOOKS.get(look)]: rest } : {})}`);
    return true;
  }
}

async function submit(form) {
  if (form.id === "command") {
    const text = form.elements.text.value;
    if (text.trim() && (await obey(text, form))) remember(text);
  } else if (form.dataset.says) {
    await act(`${form.dataset.says} ${form.elements.words.value}`, form);
  } else {
    const { verb, filled, amending } = dialog.filled(form);
    const dice = hand(form);
    const said = ask("/api/compose", { verb, filled }).then((it) => it.json());
    const order = said.then(({ text }) => ({ text, ...dice }));
    if (amending) return dialog.show("preview", { ...amending, ...(await order) });
    // A new seat is of no use until its player has scanned its code.
    if ((await send("/api/do", order)) && verb === "seat") await dialog.show("seats");
  }
}

const WRITES = {
  do: act,
  expert: (_, button) => send("/api/expert", asSeen(button)),
  hex: (_, hex) => map.commandFor(hex) && act(map.commandFor(hex), hex),
  load: (name) => send("/api/load", { name }),
  amend: (change) => send("/api/amend", JSON.parse(change)),
};

const TAPS = {
  ...WRITES,
  show: (what) => dialog.show(what),
  form: (form) => dialog.show("form", JSON.parse(form)),
  preview: (change) => dialog.show("preview", JSON.parse(change)),
  piece: map.pick,
  dismiss: (id) => fill($(`#${id}`), ""),
  revoke,
  save: (path, button) => save(path, button.dataset.ending),
  receipts: (what) =>
    what === "check" ? receipts.check() : confirm("Forget them?") && receipts.forget(),
  open(id) {
    dialog.open($(`#${id}`).innerHTML);
    receipts.show();
  },
  tab(tab) {
    document.body.dataset.tab = tab;
    for (const it of $$(".tabs button")) it.setAttribute("aria-current", it.dataset.tab === tab);
  },
};

function isSecondTap({ timeStamp: time, clientX: x, clientY: y, detail }) {
  const near = Math.hypot(x - lastTap.x, y - lastTap.y) < 30;
  // A key press has no `detail`, and is always meant.
  if (detail && near && time - lastTap.time < DOUBLE_TAP_MS) return true;
  lastTap = { time, x, y };
  return false;
}

function on(type, handle) {
  document.addEventListener(type, async (event) => {
    try {
      await handle(event, event.target);
    } catch (error) {
      complain(error);
    }
  });
}

on("click", (event, target) => {
  const element = target.closest("button, [role=button]");
  if (!element) return;
  const name = Object.keys(TAPS).find((it) => it in element.dataset);
  const submits = element.form && element.type === "submit";
  if (isSecondTap(event) && (name in WRITES || submits)) return event.preventDefault();
  if (name) return TAPS[name](element.dataset[name], element);
});
on("submit", (event, form) => {
  event.preventDefault();
  return submit(form);
});
on("change", (_, target) => {
  if (target.type === "file") return upload(target);
  if (target.matches(".fields select")) return dialog.redraw(target.form);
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
$("#earlier").addEventListener("click", () => {
  lines = Math.min(lines * 3, MOST_LINES);
  reconnect();
});
addEventListener("hashchange", () => location.reload());
