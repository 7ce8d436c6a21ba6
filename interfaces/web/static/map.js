// The hex map: pick a piece, then a hex. The map itself says which command that makes.

import { $, $$ } from "./page.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let picked = null;

const placing = (map) => Boolean($("[name=place]:checked", map));

// A move is for whoever is up, unless another is picked. A placing never goes to one unpicked.
function chosen(map) {
  const pieces = $$("[data-piece]", map);
  const usual = $("[data-piece].up", map) ?? (pieces.length === 1 ? pieces[0] : null);
  return pieces.find((it) => it.dataset.piece === picked) ?? (placing(map) ? null : usual);
}

export function commandFor(hex) {
  const map = hex.closest(".map");
  const values = { who: chosen(map)?.dataset.piece, hex: hex.dataset.hex };
  if (!values.who) throw new Error("Tap a piece first, and then a hex.");
  const pattern = placing(map) ? map.dataset.place : map.dataset.move;
  return pattern.replace(/\{(who|hex)\}/g, (_, name) => values[name]);
}

export function pick(name) {
  picked = name;
  for (const map of $$("#map .map")) {
    const piece = chosen(map);
    for (const it of $$("[data-piece]", map)) it.setAttribute("aria-pressed", it === piece);
  }
}

// When play moves on, the turn may pass. A piece that is being placed stays picked.
export const redrawn = (moved) => pick(moved && !placing($("#map")) ? null : picked);

// Tab reaches a piece. The arrow keys pick it up and lead from hex to hex, and Enter is a tap.
export function steer(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "Enter" || key === " ") {
    event.preventDefault();
    if (!event.repeat) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (key in STEPS) {
    event.preventDefault();
    const { piece, on, hex = on } = target.dataset;
    if (piece) pick(piece);
    const hexes = $$("[data-hex]", target.closest(".map"));
    const from = hexes.find((it) => it.dataset.hex === hex).dataset.cell.split(" ");
    const to = STEPS[key].map((step, axis) => +from[axis] + step).join(" ");
    hexes.find((it) => it.dataset.cell === to)?.focus();
  }
}
