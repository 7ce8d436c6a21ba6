// Preparing. The draft is an encounter as a file would hold it, and each box edits one of its keys.

import { attempt, inWords, mistake, notify, onTaps } from "./desk.js";
import { $, $$, fill } from "./page.js";
import { ask, token } from "./server.js";

const TYPING_MS = 350;
const STORED = `draft ${token}`;
const form = $("#draft");

// `kept` is the draft as it was last kept or opened. Both outlast a visit to the table.
let { draft, kept } = JSON.parse(sessionStorage.getItem(STORED)) ?? { draft: {}, kept: {} };
const isUnsaved = () => JSON.stringify(draft) !== JSON.stringify(kept);
const store = () => sessionStorage.setItem(STORED, JSON.stringify({ draft, kept }));

const html = async (what, body) => (await ask(`/prepare/${what}`, body)).text();
const drawKept = async () => fill($("#kept"), await html("kept"));
const command = (text) => ask("/api/do", { text });

// One request at a time. If the draft changes meanwhile, the answer is dropped and asked for again.
function following(what, show) {
  let running = null;
  async function catchUp() {
    for (;;) {
      const asked = JSON.stringify(draft);
      const answer = await html(what, { encounter: draft });
      if (asked === JSON.stringify(draft)) return show(answer);
    }
  }
  return () => (running ??= catchUp().finally(() => (running = null)));
}

const drawEditor = following("editor", (answer) => fill($("#editor"), answer));
const drawForecast = following("forecast", (answer) => {
  Object.assign($("#forecast"), { innerHTML: answer, ariaBusy: "false" });
  $("#views b").textContent = $("#forecast .figure")?.textContent ?? "";
});

let timer;
function forecastSoon() {
  $("#forecast").ariaBusy = "true";
  $("#views b").textContent = "…";
  clearTimeout(timer);
  timer = setTimeout(() => drawForecast().catch((it) => notify(inWords(it), true)), TYPING_MS);
}

function changed(forecast = true) {
  store();
  $(".problem", form).hidden = true;
  if (forecast) forecastSoon();
}

async function reshaped() {
  changed();
  await drawEditor();
}

const numberOr = (text) => (/^[-+]?\d+$/.test(text.trim()) ? Number(text) : text);
const pair = (line) => line.match(/^([^:=]*)[:=](.*)/) ?? line.match(/^(.*)\s(\S+)$/) ?? [, line, ""];
const VALUES = {
  text: (text) => text,
  number: Number,
  either: numberOr,
  choice: JSON.parse,
  pairs(text) {
    const lines = text.split("\n").map((it) => it.trim()).filter(Boolean);
    return Object.fromEntries(lines.map(pair).map(([, key, it]) => [key.trim(), numberOr(it.trim())]));
  },
};

// An empty box leaves its key out, and so does a table whose boxes are all empty.
function put(table, [key, ...rest], value) {
  if (rest.length) put((table[key] ??= {}), rest, value);
  else table[key] = value;
  const isEmpty = rest.length ? !Object.keys(table[key]).length : value === undefined;
  if (isEmpty && !Array.isArray(table)) delete table[key];
}

form.addEventListener("input", ({ target: { name, value, checked, dataset } }) => {
  // Words do not change the odds, and taking them away is a change to keep.
  const isWords = ["name", "description", "read_aloud"].includes(name);
  const typed = () => (isWords || value.trim() ? VALUES[dataset.kind](value) : undefined);
  put(draft, JSON.parse(dataset.path), dataset.kind === "switch" ? checked : typed());
  changed(!isWords);
});

async function keep() {
  const name = draft.name?.trim();
  if (!name) {
    form.elements.name.focus();
    throw mistake("Give the encounter a name.");
  }
  await drawKept();
  const same = (it) => it?.trim().toLowerCase() === name.toLowerCase();
  const taken = $$("#kept [data-name]").some((it) => same(it.dataset.name));
  if (taken && !same(kept.name) && !confirm(`Replace the ${name} that is already kept?`)) return;
  const encounter = structuredClone(draft);
  if (!taken || isUnsaved()) await ask("/prepare/keep", { encounter });
  kept = encounter;
  store();
  await drawKept();
  return name;
}

async function takeUp(encounter) {
  if (isUnsaved() && !confirm("Drop the changes that you have not kept?")) return;
  [draft, kept] = [encounter, structuredClone(encounter)];
  await reshaped();
  form.scrollIntoView();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, async () => {
    const name = await keep();
    if (name) notify(`${name} is kept. Begin it here, or under Load at the table.`);
  });
});

onTaps({
  view(view) {
    document.body.dataset.view = view;
  },
  async creature(text) {
    const entry = JSON.parse(text);
    const [[key, name]] = Object.entries(entry);
    const isPlain = (it) => it[key] === name && Object.keys(it).every((k) => k === key || k === "count");
    const same = (draft.enemies ??= []).find(isPlain);
    if (same) same.count = (same.count ?? 1) + 1;
    else draft.enemies.push(entry);
    if (!form.offsetParent) notify(`${name}: ${same?.count ?? 1} in the encounter.`);
    changed();
    drawEditor().catch((it) => notify(inWords(it), true));
  },
  async another(heading) {
    const place = (draft[heading] ??= []).push({}) - 1;
    await reshaped();
    $(`[data-key="${heading}.${place}"]`)?.toggleAttribute("open", true);
    $(`[name^="${heading}.${place}."]`).focus();
  },
  async drop(where) {
    const [heading, place] = JSON.parse(where);
    draft[heading].splice(place, 1);
    if (!draft[heading].length) delete draft[heading];
    await reshaped();
  },
  fresh: () => takeUp({}),
  async edit(name) {
    await takeUp(await (await ask(`/prepare/encounter?${new URLSearchParams({ name })}`)).json());
  },
  async begin(chosen) {
    const name = chosen || (await keep());
    if (!name) return;
    await command(`begin "${name}"`);
    if (name === kept.name?.trim() && !isUnsaved()) sessionStorage.removeItem(STORED);
    location.assign($("#back").href);
  },
  async discard(name) {
    await command(`discard encounter "${name}"`);
    await drawKept();
    notify(`${name} is discarded. Undo at the table brings it back.`);
  },
});

function search() {
  const bare = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = bare($("#find").value).split(/\s+/);
  const rows = $$("#bestiary > ul > li");
  for (const row of rows) {
    row.hidden = !words.every((word) => bare($("details", row).textContent).includes(word));
  }
  $("#none")?.toggleAttribute("hidden", rows.some((it) => !it.hidden));
}

$("#find").addEventListener("input", search);

$("#back").hash = token;
addEventListener("hashchange", () => location.reload());
// The party may have changed at the table meanwhile.
addEventListener("focus", () => !$("main").hidden && (forecastSoon(), attempt(form, drawKept)));

try {
  await Promise.all([drawEditor(), drawKept()]);
  $("main").hidden = false;
  forecastSoon();
  fill($("#bestiary"), await html("bestiary"));
  search();
} catch (error) {
  const line = { className: "problem", textContent: inWords(error) };
  $("header").after(Object.assign(document.createElement("p"), line));
}
