// Whispers and the journal: their forms, their pictures, and the count of what is still unread.

import { send } from "./acting.js";
import * as dialog from "./dialog.js";
import { $, $$, complain } from "./page.js";
import { latest } from "./screen.js";
import { Refused, ask, newId } from "./server.js";

async function inBase64(input) {
  const [file] = input?.files ?? [];
  if (!file) return undefined;
  if (file.size > input.dataset.most) {
    throw new Refused(`${file.name} is too large: a picture has at most 10 MB. Save it smaller.`);
  }
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }));
  return reader.result.split(",")[1] ?? "";
}

const ticked = (form) => new FormData(form).getAll("to");

const FORMS = {
  async whisper(form, button) {
    const body = { to: ticked(form), text: form.elements.words.value, roll: button === "roll" };
    if (!(await send("whisper", "/api/whisper", body, form))) return;
    // The dialog has been drawn again by now.
    for (const input of $$("[data-journal=whisper] [name=words]")) input.value = "";
  },
  show(form, button) {
    const to = button === "everybody" ? ["table"] : ticked(form);
    return send("show", "/api/journal/show", { record: +form.dataset.record, to }, form);
  },
  // A picture may take longer to send than a command is given. The id makes a second try safe.
  async draft(form) {
    if (form.matches(".pending")) return;
    const { title, kind, text, picture } = form.elements;
    const id = (form.dataset.id ??= newId());
    form.classList.add("pending");
    try {
      const page = { title: title.value, kind: kind.value, text: text.value, id };
      const reply = await ask("/api/journal", { ...page, picture: await inBase64(picture) });
      await dialog.show(`journal?page=${(await reply.json()).story[0].n}`);
    } finally {
      form.classList.remove("pending");
    }
  },
};

// It comes before the table's own listener, which takes any other form for a command's.
addEventListener(
  "submit",
  (event) => {
    const handle = FORMS[event.target.dataset.journal];
    if (!handle) return;
    event.preventDefault();
    event.stopPropagation();
    handle(event.target, event.submitter?.name).catch(complain);
  },
  true,
);

// An <img> cannot bear the seat's token, so each picture is fetched, once.
const pictures = new Map();

async function fetchPicture(hash) {
  return URL.createObjectURL(await (await ask(`/api/pictures/${hash}`)).blob());
}

async function develop(image) {
  const hash = image.dataset.picture;
  if (!pictures.has(hash)) pictures.set(hash, fetchPicture(hash));
  try {
    image.src = await pictures.get(hash);
    if (image.parentElement?.matches("a")) image.parentElement.href = image.src;
  } catch (error) {
    pictures.delete(hash);
    if (error instanceof Refused) image.alt = error.message;
  }
}

const read = new Map();

// The last record of a view that this seat has seen on this device.
function lastRead(view, upTo = 0) {
  const key = `radlog read ${view} ${latest.game} ${latest.seat}`;
  let last = Math.max(read.get(key) ?? 0, upTo);
  try {
    last = Math.max(last, +localStorage.getItem(key));
    if (upTo) localStorage.setItem(key, last);
  } catch {
    // With no storage, it is kept until the page is closed.
  }
  read.set(key, last);
  return last;
}

function countUnread() {
  const unread = {};
  for (const { className: view, value } of latest ? $$("#news data") : []) {
    const records = value.split(" ").map(Number);
    const last = lastRead(view, $(`dialog[open] [data-reads=${view}]`) ? Math.max(...records) : 0);
    unread[view] = records.filter((n) => n > last).length;
  }
  for (const button of $$("[data-unread]")) {
    const views = button.dataset.unread.split(" ");
    button.dataset.count = views.reduce((sum, it) => sum + (unread[it] ?? 0), 0);
    button.dataset.show = views.find((it) => unread[it]) ?? views[0];
  }
}

new MutationObserver(() => {
  $$("img[data-picture]:not([src])").forEach(develop);
  countUnread();
}).observe(document.body, { childList: true, subtree: true });
