// One write at a time. It keeps its id, even through a reload, until its outcome is known, so
// however often it is sent it acts once.

import { Refused, ask, newId, pause, token } from "./server.js";
import { sha256 } from "./sha256.js";
import * as signal from "./signal.js";

const KEY = `radlog outbox ${sha256(token)}`;
// Some commands take seconds. A line that is dead shows sooner, by the silence of the stream.
const FIRST_WAIT_MS = 15000;
const LONGEST_WAIT_MS = 60000;
const SCREEN_WAIT_MS = 2000;

let busy = false;
let shown = 0;
let onScreen = () => {};

function store(letter) {
  try {
    if (letter) sessionStorage.setItem(KEY, JSON.stringify(letter));
    else sessionStorage.removeItem(KEY);
  } catch {
    // With no storage, it is kept until the page is closed.
  }
}

async function deliver({ path, body }) {
  for (let tried = 0; ; tried++) {
    const patience = new AbortController();
    const wait = Math.min(FIRST_WAIT_MS * 2 ** tried, LONGEST_WAIT_MS);
    const timer = setTimeout(() => patience.abort(), wait);
    try {
      return await (await ask(path, body, patience.signal)).json();
    } catch (error) {
      if (error instanceof Refused) throw error;
      signal.notice(true);
    } finally {
      clearTimeout(timer);
    }
    await pause(Math.min(200 * 2 ** tried, 2000));
  }
}

// The next tap must be meant for the screen that shows what this one did.
const shows = (record) =>
  new Promise((done) => {
    setTimeout(done, SCREEN_WAIT_MS);
    (onScreen = () => shown >= record && done())();
  });

async function post(letter) {
  busy = true;
  store(letter);
  signal.sending(letter.what);
  try {
    const reply = await deliver(letter);
    await shows(Math.max(0, ...(reply.story ?? []).map((it) => it.n)));
    return reply;
  } finally {
    busy = false;
    store(null);
    signal.sent();
  }
}

// Gives the reply, or nothing if an earlier write is still on its way. `what` is for people.
export async function write(what, path, body) {
  if (busy) return signal.notice();
  return post({ what, path, body: { ...body, id: newId() } });
}

export async function resume() {
  let letter;
  try {
    letter = JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return;
  }
  if (letter) await post(letter);
}

// How many records the screen shows. A command carries it, and is refused if play has moved on.
export const seen = () => shown;

export function saw(records) {
  shown = records;
  onScreen();
}
