// Following the game: each screen that the server sends is put on the page.

import * as dialog from "./dialog.js";
import { shifted } from "./double_tap.js";
import * as map from "./map.js";
import * as outbox from "./outbox.js";
import { $, fill, tell } from "./page.js";
import { playMovedOn } from "./real_dice.js";
import * as receipts from "./receipts.js";
import { follow } from "./server.js";
import { streamHeard, streamLost } from "./signal.js";
import * as zoom from "./zoom.js";

const MOST_LINES = 2000;
const ROLES = { gm: "gm", table: "spectator" };

export let latest = null;
let lines = 60;
let leaving = false;

// The GM who revokes their own link is about to get a new one.
export const expectNewLink = () => (leaving = true);

function screen(now) {
  const moved = now.tip !== latest?.tip;
  for (const [id, html] of Object.entries(now.panels)) fill($(`#${id}`), html);
  tell(now.story, now.entries);
  if (now.panels.turn) $(".decision")?.scrollIntoView({ block: "nearest" });
  if (now.panels.map) zoom.restore();
  map.redrawn(moved);
  if (moved) playMovedOn();
  const mine = Boolean($("#turn .decision, #turn .up"));
  const role = Object.hasOwn(ROLES, now.seat) ? ROLES[now.seat] : "player";
  Object.assign(document.body.dataset, { role, records: now.records });
  document.title = `${mine ? "● " : ""}${now.title} · radlog`;
  $(".tabs [data-tab=play]").classList.toggle("calling", mine);
  $("#earlier").hidden = lines >= Math.min(now.records, MOST_LINES);
  if (now.head !== latest?.head) {
    if (document.body.ariaBusy === "true") shifted();
    dialog.refresh();
  }
  outbox.saw(now.records);
  receipts.saw((latest = now));
}

const reconnect = follow(() => `/api/events?lines=${lines}`, {
  screen,
  heard: streamHeard,
  lost(why) {
    streamLost(why);
    $("#no-seat p").textContent = why ?? "The table is out of reach.";
  },
  shutOut(why) {
    if (leaving) return;
    dialog.close();
    document.body.dataset.role = "nobody";
    $("#no-seat p").textContent = why;
  },
});

$("#earlier").addEventListener("click", () => {
  lines = Math.min(lines * 3, MOST_LINES);
  reconnect();
});
