// The receipt that this device keeps: the latest head that it has seen, and checked for itself.
// A head vouches for every record before it, so the latest is the only one needed.

import * as dialog from "./dialog.js";
import { save } from "./files.js";
import { $ } from "./page.js";
import { Refused, ask, token } from "./server.js";
import { sha256 } from "./sha256.js";

const CALM_MS = 250;
const SHORT_LOG = 2000;

let latest; // the last screen
let kept; // { n, head, since, broken, watched: { n, time } }
let working = Promise.resolve();
let timer;
let stored = true;

// Under the link, so that another game cannot be slipped in; and the game, for a new link.
const keys = () => [`radlog link ${sha256(token)}`, `radlog game ${latest.game}`];

function recall() {
  try {
    return JSON.parse(
      keys()
        .map((key) => localStorage.getItem(key))
        .find(Boolean) ?? null,
    );
  } catch {
    return null;
  }
}

function keep(receipt) {
  kept = receipt;
  try {
    for (const key of keys()) localStorage.setItem(key, JSON.stringify(kept));
  } catch {
    stored = false;
  }
}

// A first receipt is checked from the beginning, unless that is a long way back.
const fresh = () => ({
  watched: { n: latest.records, time: Date.now() },
  ...(latest.records <= SHORT_LOG
    ? { n: 0, head: "", since: 1 }
    : { n: latest.records, head: latest.head, since: latest.records }),
});

// Whether the log, hashed here from `from` on, comes to the head of `to`.
async function leadsTo(from, to) {
  let { n, head } = from;
  while (n < to.n) {
    const page = await (await ask(`/api/chain?after=${n}`)).json();
    if (!page.length) return false;
    for (const line of page.slice(0, to.n - n)) [n, head] = [n + 1, sha256(head + line.public)];
  }
  return n === to.n && head === to.head;
}

async function advance() {
  const now = { n: latest.records, head: latest.head };
  kept ??= { watched: fresh().watched, ...(recall() ?? fresh()) };
  if (kept.broken) return;
  // Another tab on this device may have got further than this one has heard.
  if (kept.n > now.n) {
    const status = await (await ask("/api/status")).json();
    Object.assign(now, { n: status.records, head: status.head });
  }
  keep((await leadsTo(kept, now)) ? { ...kept, ...now } : { ...kept, broken: true });
}

async function checkAll() {
  const whole = await leadsTo({ n: 0, head: "" }, kept);
  keep({ ...kept, since: whole ? 1 : kept.since, broken: !whole });
}

function queue(work) {
  working = working.then(work).finally(show);
  const outcome = working;
  working = working.catch(() => {});
  return outcome;
}

const receipt = () => `${kept.n}:${kept.head}`;

function when(time, brief) {
  const date = new Date(time);
  if (!brief) return date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString([], { timeStyle: "short" })
    : date.toLocaleDateString([], { day: "numeric", month: "short" });
}

export function show() {
  if (!kept) return;
  const { n, time } = kept.watched;
  const verdict = kept.broken
    ? `The log no longer holds record ${kept.n} as this device saw it: it was cut or rewritten.`
    : `This device has watched since ${when(time)}, at record ${n}, and nothing has been ` +
      `rewritten in that time. Records ${kept.since} to ${kept.n} follow from one another.`;
  const unstored = stored ? "" : " This browser stores nothing, so save your receipt.";
  $("#alarm").hidden = !kept.broken;
  $("#alarm").textContent = kept.broken ? `${verdict} Receipt: ${receipt()}` : "";
  $("#seal").dataset.checked = kept.broken ? "broken" : kept.n;
  $("#seal small").textContent = kept.broken ? "broken" : `since ${when(time, true)}`;
  if (!$("#receipts")) return;
  $("#receipts").className = kept.broken ? "warning" : "good";
  $("#receipts").textContent = verdict + unstored;
  $("#receipts + code").textContent = receipt();
}

export function saw(screen) {
  latest = screen;
  // A check that the network cuts short is made up for by the next.
  timer ??= setTimeout(() => {
    timer = null;
    queue(advance).catch(() => {});
  }, CALM_MS);
}

// A log that is whole in itself may still be one that this device knows to be cut.
export async function verify() {
  await dialog.show(`verify?${new URLSearchParams(kept?.n ? { receipt: receipt() } : {})}`);
  if (kept?.broken) throw new Refused($("#alarm").textContent);
}

// A receipt that was saved vouches for the time before this device's own were cleared.
export function bringBack(text) {
  const [, n, head] = text.toLowerCase().match(/([1-9]\d*):([0-9a-f]{64})/) ?? [];
  if (!head) throw new Refused("That is no receipt. One is a number, a colon and 64 characters.");
  const [, game] = text.match(/Game: (\w+)/) ?? [];
  if (game && game !== latest.game) throw new Refused("That receipt is for another game.");
  const [, from, day] = text.match(/since record (\d+), at (\S+)/) ?? [];
  const watched = { n: +(from ?? n), time: Date.parse(day) || Date.now() };
  return queue(async () => {
    await advance();
    const brought = { n: +n, head };
    if (kept.broken) return;
    if (!(await leadsTo(brought, kept))) keep({ ...kept, ...brought, broken: true });
    else if (watched.n <= kept.watched.n) keep({ ...kept, watched });
  });
}

export const TAPS = {
  check: () => queue(checkAll),
  save() {
    const since = `since record ${kept.watched.n}, at ${new Date(kept.watched.time).toISOString()}`;
    const lines = [`Receipt: ${receipt()}`, `Game: ${latest.game}`, `Watched ${since}`, ""];
    save(lines.join("\n"), `${latest.title} receipt.txt`);
  },
  forget: () =>
    confirm("Forget them?") &&
    queue(() => {
      kept = fresh();
      return advance();
    }),
};
