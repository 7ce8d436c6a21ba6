// The hex map: pick a piece, then a hex. The map itself says which command that makes.

import { $, $$ } from "./page.js";

let picked = null;

const chosen = (map) =>
  $$("[data-piece]", map).find((it) => it.dataset.piece === picked) ??
  $("[data-piece].up", map) ??
  $("[data-piece]", map);

export function commandFor(hex) {
  const map = hex.closest(".map");
  const values = { who: chosen(map)?.dataset.piece, hex: hex.dataset.hex };
  const pattern = $("[name=place]:checked", map) ? map.dataset.place : map.dataset.move;
  return values.who && pattern.replace(/\{(who|hex)\}/g, (_, name) => values[name]);
}

// Lights the hexes that a button on the page would move the chosen piece to.
export function mark() {
  const legal = new Set($$("#turn [data-do]").map((it) => it.dataset.do));
  for (const map of $$("#map .map")) {
    const piece = chosen(map);
    const placing = $("[name=place]:checked", map);
    for (const it of $$("[data-piece]", map)) it.classList.toggle("picked", it === piece);
    for (const hex of $$(".hex[role]", map)) {
      const reached = legal.has(commandFor(hex));
      hex.classList.toggle("reached", reached);
      hex.setAttribute("tabindex", reached || placing ? 0 : -1);
    }
  }
}

export function pick(name) {
  picked = name;
  mark();
}
