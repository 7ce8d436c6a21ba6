// The receipt that this device keeps: the latest head that it has seen, and checked for itself.
// A head vouches for every record before it, so the latest is the only one needed.

import { ask, token } from "./server.js";
import { sha256 } from "./sha256.js";

const CALM_MS = 250;
const SHORT_LOG = 2000;

let latest; // the last screen
let kept; // { n, head, since, broken }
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
const fresh = () =>
  latest.records <= SHORT_LOG
    ? { n: 0, head: "", since: 1 }
    : { n: latest.records, head: latest.head, since: latest.records };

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
  kept ??= recall() ?? fresh();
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

export function show() {
  if (!kept) return;
  const verdict = kept.broken
    ? `The log no longer holds record ${kept.n} as this device saw it: it was cut or rewritten.`
    : `Records ${kept.since} to ${kept.n} are checked.`;
  const unstored = stored ? "" : " This browser stores nothing, so copy your receipt.";
  const words = `${verdict}${unstored} Receipt: ${kept.n}:${kept.head}`;
  const alarm = document.getElementById("alarm");
  alarm.hidden = !kept.broken;
  alarm.textContent = kept.broken ? words : "";
  document.getElementById("seal").dataset.checked = kept.broken ? "broken" : kept.n;
  const report = document.getElementById("receipts");
  if (report)
    Object.assign(report, { textContent: words, className: kept.broken ? "warning" : "good" });
}

export function saw(screen) {
  latest = screen;
  // A check that the network cuts short is made up for by the next.
  timer ??= setTimeout(() => {
    timer = null;
    queue(advance).catch(() => {});
  }, CALM_MS);
}

export const check = () => queue(checkAll);
export const forget = () =>
  queue(() => {
    kept = fresh();
    return advance();
  });
