// Talking to the server. The token is what follows the # of the link, and goes in a header.

export const token = location.hash.slice(1);
const headers = { authorization: `Bearer ${encodeURIComponent(token)}` };

const RESENDS = 4;
const SILENCE_MS = 15000; // three of the server's heartbeats

export class Refused extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

async function request(path, options = {}) {
  const response = await fetch(path, { ...options, headers });
  if (!response.ok) throw new Refused((await response.json()).error, response.status);
  return response;
}

export const ask = (path, body) =>
  request(path, body && { method: "POST", body: JSON.stringify(body) });

// A write carries an id, so it can be sent again after a lost reply and still act once.
export async function write(path, body) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  for (let tried = 0; ; tried++) {
    try {
      return await (await ask(path, { ...body, id })).json();
    } catch (error) {
      if (error instanceof Refused) throw error;
      if (tried === RESENDS) {
        throw new Refused("The table does not answer. Check the log before you try that again.");
      }
      await pause(200 * 2 ** tried);
    }
  }
}

// Follows the event stream for good. EventSource cannot send a header, so this reads it itself.
export function follow(path, { screen, lost, shutOut }) {
  let line = null;

  async function listen(own) {
    let watchdog;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => line === own && connect(), SILENCE_MS);
    };
    heard();
    const reader = (await request(path(), { signal: own.signal })).body.getReader();
    const decoder = new TextDecoder();
    let text = "";
    for (let read; !(read = await reader.read()).done; heard()) {
      const messages = (text + decoder.decode(read.value, { stream: true })).split("\r\n\r\n");
      text = messages.pop();
      for (const message of messages) {
        const [, event, data] = message.match(/event: (\w+)\r\ndata: (.*)/s) ?? [];
        if (event === "revoked") throw new Refused(data, 401);
        if (event === "screen") screen(JSON.parse(data));
      }
    }
  }

  async function connect() {
    line?.abort();
    // A browser has few connections to share between tabs, so a hidden one gives its up.
    const own = (line = document.hidden ? null : new AbortController());
    if (!own) return;
    const error = await listen(own).catch((error) => error);
    if (line !== own) return;
    if (error?.status === 401) return shutOut(error.message);
    lost(error instanceof Refused ? error.message : "Reconnecting…");
    await pause(1000);
    if (line === own) connect();
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
  return connect;
}
