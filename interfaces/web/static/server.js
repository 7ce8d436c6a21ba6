// Talking to the server. The token is what follows the # of the link, and goes in a header.

export const token = location.hash.slice(1);
const headers = { authorization: `Bearer ${encodeURIComponent(token)}` };

const SILENCE_MS = 5000; // two of the server's heartbeats, and a little more
const GIVE_UP_MS = 15000;

// The table's own answer is no. After any other error, nobody knows whether the request arrived.
export class Refused extends Error {
  constructor(message, status, place) {
    super(message);
    Object.assign(this, { status, place });
  }
}

export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

async function request(path, options) {
  const response = await fetch(path, { ...options, headers });
  if (response.ok) return response;
  // A proxy that has lost the table answers in words of its own.
  const { error, place } = await response.json().catch(() => ({}));
  throw typeof error === "string" ? new Refused(error, response.status, place) : new TypeError();
}

const encoded = (body) => (body instanceof File ? body : JSON.stringify(body));

export const ask = (path, body, signal) =>
  request(path, { signal, ...(body && { method: "POST", body: encoded(body) }) });

// A write that bears an id acts once, however often it is sent.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// Follows the event stream for good. EventSource cannot send a header, so this reads it itself.
export function follow(path, { screen, heard, lost, shutOut }) {
  let line = null;

  async function listen(own) {
    let timers = [];
    const watch = () => {
      timers.forEach(clearTimeout);
      timers = [
        setTimeout(() => line === own && lost(), SILENCE_MS),
        setTimeout(() => line === own && connect(), GIVE_UP_MS),
      ];
    };
    watch();
    const reader = (await request(path(), { signal: own.signal })).body.getReader();
    const decoder = new TextDecoder();
    let text = "";
    for (let read; !(read = await reader.read()).done; watch()) {
      const messages = (text + decoder.decode(read.value, { stream: true })).split("\r\n\r\n");
      text = messages.pop();
      for (const message of messages) {
        const [, event, data] = message.match(/event: (\w+)\r\ndata: (.*)/s) ?? [];
        if (event === "revoked") throw new Refused(data, 401);
        if (event === "screen") screen(JSON.parse(data));
        heard();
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
    if (error?.status === 401) {
      line = null;
      return shutOut(error.message);
    }
    lost(error instanceof Refused ? error.message : undefined);
    await pause(1000);
    if (line === own) connect();
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
  return connect;
}
