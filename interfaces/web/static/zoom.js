// Zoom and pan on the map. The map grows inside a frame that scrolls, so a finger pans by itself.

import { $ } from "./page.js";

const MOST = 8;
const DRAG = 6;
const panel = $("#map");
const view = { zoom: 1, left: 0, top: 0 };
let drag = null;
let pinch = 0;

// The map is drawn again after each move, and must stay where the reader had it.
export function restore() {
  const frame = $(".frame", panel);
  if (!frame) return;
  frame.style.setProperty("--zoom", view.zoom);
  frame.scrollTo(view.left, view.top);
}

// The spot under the pointer, or else the middle, stays where it is.
export function by(factor, at) {
  const frame = $(".frame", panel);
  const box = frame.getBoundingClientRect();
  const x = at ? at.clientX - box.left : box.width / 2;
  const y = at ? at.clientY - box.top : box.height / 2;
  const zoom = Math.min(Math.max(view.zoom * factor, 1), MOST);
  const grown = zoom / view.zoom;
  const [left, top] = [(frame.scrollLeft + x) * grown - x, (frame.scrollTop + y) * grown - y];
  Object.assign(view, { zoom, left, top });
  restore();
}

function on(type, handle, capture = false) {
  const inFrame = (event) => event.target.closest(".frame") && handle(event);
  panel.addEventListener(type, inFrame, { capture, passive: false });
}

on("scroll", ({ target }) => ([view.left, view.top] = [target.scrollLeft, target.scrollTop]), true);
on("wheel", (event) => {
  if (!event.ctrlKey) return; // A pinch on a touchpad comes with it, too.
  event.preventDefault();
  by(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 100), event);
});

on("touchstart", () => (pinch = 0));
on("touchmove", (event) => {
  const [a, b] = event.touches;
  if (!b) return;
  event.preventDefault();
  const gap = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const between = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
  if (pinch) by(gap / pinch, between);
  pinch = gap;
});

on("pointerdown", ({ clientX: x, clientY: y }) => (drag = { x, y }));
on("pointermove", ({ pointerType, buttons, clientX: x, clientY: y }) => {
  if (pointerType !== "mouse" || !buttons || !drag || view.zoom === 1) return;
  if (!drag.moved && Math.hypot(x - drag.x, y - drag.y) < DRAG) return;
  $(".frame", panel).scrollBy(drag.x - x, drag.y - y);
  drag = { x, y, moved: true };
});
// The end of a drag is no tap on a hex.
on("click", (event) => event.detail && drag?.moved && event.stopPropagation(), true);
