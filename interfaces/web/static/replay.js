// The replay viewer. It imports nothing, so that the offline file can hold it as it is.

const STEP_MS = 1100;
const ENTRIES_SHOWN = 25;
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last", " ": "play" };

// A long game comes gzipped, in base 64.
function unpacked(data) {
  if (typeof data !== "string") return data;
  const packed = new Blob([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export async function startReplay(viewer) {
  const part = (selector) => viewer.querySelector(selector);
  const { pool, cuts } = await unpacked(JSON.parse(part("script").textContent));
  const [slider, undone, play] = ["[type=range]", "[name=undone]", "[data-move=play]"].map(part);
  const html = (places) => places.map((place) => pool[place]).join("");
  const recordOf = ([entry]) => +pool[entry].match(/data-n="(\d+)"/)[1];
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
    part(".told").scrollTop = 0;
    part("output").textContent = `${step + 1} / ${steps.length}`;
    viewer.style.setProperty("--now", `${(100 * (step + 0.5)) / steps.length}%`);
    slider.value = step;
  }

  function cut() {
    const record = steps ? recordOf(steps[step]) : 0;
    const chosen = cuts[+undone.checked];
    steps = chosen.steps;
    part(".charts").innerHTML = pool[chosen.charts];
    slider.max = steps.length - 1;
    // The same moment in the other cut or, at the start, the first with anybody in it.
    const at = steps.findIndex((it) => (record ? recordOf(it) >= record : it[2].length));
    go(at < 0 ? steps.length - 1 : at);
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
    const ownSpace = event.key === " " && event.target.matches("summary, [type=checkbox], .close");
    if (!KEYS[event.key] || ownSpace || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(KEYS[event.key]);
  }

  viewer.addEventListener("click", ({ target, clientX }) => {
    if (target.matches("button[data-move]")) move(target.dataset.move);
    const plot = target.closest(".plot")?.getBoundingClientRect();
    if (plot) go(Math.floor((steps.length * (clientX - plot.left)) / plot.width));
  });
  slider.addEventListener("input", () => {
    pause();
    go(+slider.value);
  });
  undone.addEventListener("change", cut);
  document.addEventListener("keydown", pressed);
  cut();
}
