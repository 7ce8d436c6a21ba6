// The home page. The server draws the list and the forms.

import { attempt, inWords, mistake, notify, onTaps } from "./desk.js";
import { save } from "./files.js";
import { $, $$, fill } from "./page.js";
import { ask, token } from "./server.js";

const dialog = $("dialog");
const read = async (what) => (await ask(`/home/${what}`)).text();
const post = async (what, body = {}) => (await ask(`/home/${what}`, body)).json();
const query = (fields) => new URLSearchParams(fields);

// What is in each game is asked for once, until its file changes.
const abouts = new Map();
let drawn = "";

async function draw() {
  const html = await read("games");
  if (html === drawn) return;
  fill($("main"), (drawn = html));
  for (const place of $$("[data-about]")) {
    const { about: file, version } = place.dataset;
    const key = `${file} ${version}`;
    if (!abouts.has(key)) abouts.set(key, await read(`about?${query({ file })}`));
    place.innerHTML = abouts.get(key);
  }
}

async function showForm(what) {
  $(".content", dialog).innerHTML = await read(what);
  if (!dialog.open) dialog.showModal();
  $("[autofocus]", dialog)?.focus();
}

const upload = (file, title) => post(`upload?${query({ name: file.name, title })}`, file);

const FORMS = {
  async new({ title, start, upload: file }) {
    if (!start && !file.name) throw mistake("Choose a system and how to begin in it, or a file.");
    const [, source, name] = start?.match(/(\w+):(.*)/s) ?? [];
    const made = await (start ? post("new", { source, name, title }) : upload(file, title));
    await showForm(`open?${query({ file: made.file })}`);
    Object.assign($(".problem", dialog), { textContent: made.notice, hidden: !made.notice });
  },
  async open(fields) {
    const { link } = await post("open", fields);
    dialog.close();
    // If the browser blocks this, the list has the same link.
    open(link, "_blank", "noopener");
  },
};

function end(text) {
  $("header nav").hidden = true;
  removeEventListener("focus", refresh);
  const line = Object.assign(document.createElement("p"), { textContent: text });
  line.className = "welcome";
  $("main").replaceChildren(line);
}

const refresh = () => draw().catch((error) => notify(inWords(error), true));

onTaps({
  ask: showForm,
  cancel: () => dialog.close(),
  async post(what, { dataset: { file } }) {
    notify((await post(what, { file })).notice);
    await draw();
  },
  async download(file) {
    save(await (await ask(`/home/backup?${query({ file })}`)).blob(), file);
  },
  async quit() {
    if ($(".open") && !confirm("This closes the table for everybody. Quit?")) return;
    await post("quit");
    end("radlog has stopped, and everything is saved. You can close this page.");
  },
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  attempt(form, async () => {
    await FORMS[form.dataset.for](Object.fromEntries(new FormData(form))).finally(refresh);
  });
});

// A game starts from one thing, so the latest choice clears the other kind.
document.addEventListener("change", ({ target }) => {
  if (target.name === "start") target.form.elements.upload.value = "";
  if (target.name === "upload") for (const it of $$("[name=start]:checked")) it.checked = false;
});

addEventListener("hashchange", () => location.reload());

// The link that starts the browser works once, and is traded here for the one that lasts.
try {
  const { token: lasting } = await (await ask("/enter", {})).json();
  if (lasting === token) {
    $("header nav").hidden = false;
    addEventListener("focus", refresh);
    await refresh();
  } else {
    location.replace(`#${lasting}`);
  }
} catch (error) {
  end(inWords(error));
}
