// The odds stand beside the game, which goes on while they are worked out.

import { $, fill } from "./page.js";
import { ask } from "./server.js";

const panel = $("#odds");
let asked = 0;

export async function show(query) {
  const own = ++asked;
  fill(panel, '<p class="odds hint busy">Working out the odds. Play goes on meanwhile.</p>');
  panel.scrollIntoView({ block: "nearest" });
  let html = "";
  try {
    html = await (await ask(`/show/odds?${query}`)).text();
  } finally {
    if (own === asked) fill(panel, html);
  }
}
