// The replay viewer. It imports nothing, so that the offline file can hold it as it is.

const STEP_MS = 1100;
const ENTRIES_SHOWN = 25;
const MOST_MATCHES = 100;
const SINGULARS = [
  [/^(\w{3,})ies$/, "$1(y|ie)"],
  [/^(\w+(ch|sh|ss|x))es$/, "$1e?"],
  [/^(\w{2,}[^se\W]|\w{3,}e)s$/, "$1"],
];
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last", " ": "play" };

// A long game comes gzipped, in base 64.
function unpacked(data) {
  if (typeof data !== "string") return data;
  const packed = new Blob([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

// As in `radlog search`, a word finds longer ones and its singular, and keeps a number after it.
function patterns(typed) {
  return [...folded(typed).matchAll(/"([^"]+)"|[^\s"]+(?:\s+\d+\b)?/g)].map(([word, phrase]) => {
    const text = (phrase ?? word).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
    const [plural, singular] = SINGULARS.find(([it]) => !phrase && it.test(text)) ?? [];
    const loose = plural ? `(${text}|${text.replace(plural, singular)}\\b)` : text;
    return new RegExp((/^\w/.test(text) ? "\\b" : "") + loose + (/\d$/.test(text) ? "(?!\\d)" : ""));
  });
}

// The text is read out of each piece of HTML once, and only when somebody searches.
function sentencesIn(pool) {
  const read = new Map();
  const template = document.createElement("template");
  return (place) => {
    if (!read.has(place)) {
      template.innerHTML = pool[place];
      const texts = [...template.content.querySelectorAll("p:not(.roll)")].map((it) => it.textContent);
      read.set(place, texts.map((text) => [text, folded(text)]));
    }
    return read.get(place);
  };
}

function matchButton(step, text) {
  const button = Object.assign(document.createElement("button"), { textContent: text });
  button.dataset.step = step;
  const item = document.createElement("li");
  item.append(button);
  return item;
}

export async function startReplay(viewer) {
  const part = (selector) => viewer.querySelector(selector);
  const { pool, cuts } = await unpacked(JSON.parse(part("script").textContent));
  const [slider, undone, play] = ["[type=range]", "[name=undone]", "[data-move=play]"].map(part);
  const html = (places) => places.map((place) => pool[place]).join("");
  const [chapters, search, matches] = ["[name=chapter]", "[type=search]", ".matches"].map(part);
  const sentencesOf = sentencesIn(pool);
  const recordOf = (step) => step[3];
  let steps;
  let step = 0;
  let timer = null;

  function go(to) {
    step = Math.min(Math.max(to, 0), steps.length - 1);
    const [, setting, cards] = steps[step];
    const open = [...viewer.querySelectorAll(".cast [open]")].map((it) => it.dataset.key);
    part(".cast").innerHTML = html(cards);
    for (const it of part(".cast").children) it.open = open.includes(it.dataset.key);
    part(".setting").innerHTML = html(setting);
    const told = steps.slice(Math.max(step + 1 - ENTRIES_SHOWN, 0), step + 1);
    part(".story").innerHTML = html(told.map(([entry]) => entry));
    // A step that is too long for its box is shown from its beginning.
    const box = part(".told");
    box.scrollTop = 0;
    const top = (it) => it.getBoundingClientRect().top;
    box.scrollTop = Math.min(top(part(".story").lastElementChild) - top(box), 0);
    part("output").textContent = `${step + 1} / ${steps.length}`;
    viewer.style.setProperty("--now", `${(100 * (step + 0.5)) / steps.length}%`);
    slider.value = step;
    const [, , , record, time] = steps[step];
    const when = { dateStyle: "medium", timeStyle: "short" };
    part("time").textContent = new Date(time).toLocaleString([], when);
    const around = (it) => it.value && +it.value <= record && record <= +it.dataset.last;
    const begun = [...chapters.options].filter(around).pop();
    chapters.selectedIndex = (begun ?? chapters.options[0]).index;
  }

  // The step that tells a record or, if none does, the next.
  function goToRecord(record) {
    const exact = steps.findIndex((it) => recordOf(it) === record);
    const at = exact < 0 ? steps.findIndex((it) => recordOf(it) >= record) : exact;
    go(at < 0 ? steps.length - 1 : at);
  }

  function find() {
    const wanted = patterns(search.value);
    const fits = ([, text]) => wanted.every((it) => it.test(text));
    const inStep = ([entry], at) => sentencesOf(entry).filter(fits).map(([text]) => [at, text]);
    const found = wanted.length ? steps.flatMap(inStep) : [];
    const summary = document.createElement("li");
    const cut = found.length > MOST_MATCHES ? `, of which these are the first ${MOST_MATCHES}` : "";
    summary.textContent = found.length ? `${found.length} found${cut}` : "Nothing holds all of that";
    matches.replaceChildren(summary, ...found.slice(0, MOST_MATCHES).map((it) => matchButton(...it)));
    matches.hidden = !wanted.length;
  }

  function cut() {
    const record = steps ? recordOf(steps[step]) : +viewer.dataset.at;
    const chosen = cuts[+undone.checked];
    steps = chosen.steps;
    part(".charts").innerHTML = pool[chosen.charts];
    slider.max = steps.length - 1;
    // The same moment in the other cut or, at the start, the first with anybody in it.
    if (record) goToRecord(record);
    else go(steps.findIndex((it) => it[2].length));
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function move(how) {
    const playing = timer;
    pause();
    if (how !== "play") return go({ first: 0, back: step - 1, on: step + 1, last: Infinity }[how]);
    if (playing) return;
    play.textContent = "Pause";
    go(step === steps.length - 1 ? 0 : step + 1);
    timer = setInterval(() => {
      go(step + 1);
      if (step === steps.length - 1 || !viewer.isConnected) pause();
    }, STEP_MS);
  }

  function pressed(event) {
    if (!viewer.isConnected) return document.removeEventListener("keydown", pressed);
    if (event.target.matches("select, [type=search], .matches button")) return;
    const ownSpace = event.key === " " && event.target.matches("summary, [type=checkbox], .close");
    if (!KEYS[event.key] || ownSpace || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(KEYS[event.key]);
  }

  viewer.addEventListener("click", ({ target, clientX }) => {
    if (target.matches("button[data-move]")) move(target.dataset.move);
    if (target.matches("[data-step]")) {
      pause();
      go(+target.dataset.step);
      play.focus();
    }
    matches.hidden ||= target !== search;
    const plot = target.closest(".plot")?.getBoundingClientRect();
    if (plot) go(Math.floor((steps.length * (clientX - plot.left)) / plot.width));
  });
  slider.addEventListener("input", () => {
    pause();
    go(+slider.value);
  });
  for (const type of ["input", "focus"]) search.addEventListener(type, find);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    matches.querySelector("button")?.click();
  });
  chapters.addEventListener("change", () => {
    pause();
    if (chapters.value) return goToRecord(+chapters.value);
    // The table opens a chapter that this replay does not hold.
    const { chapter } = chapters.selectedOptions[0].dataset;
    part(".elsewhere").dataset.show = `replay?${new URLSearchParams({ chapter })}`;
    part(".elsewhere").click();
  });
  undone.addEventListener("change", cut);
  document.addEventListener("keydown", pressed);
  cut();
  return goToRecord;
}
