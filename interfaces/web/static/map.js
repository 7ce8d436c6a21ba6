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

export function pick(name = picked) {
  picked = name;
  for (const map of $$("#map .map")) {
    const piece = chosen(map);
    for (const it of $$("[data-piece]", map)) it.classList.toggle("picked", it === piece);
  }
}
