// The GM drags a card by its grip, or leads it with the arrow keys and drops it with Enter.

import { $, $$ } from "./page.js";

const roster = $("#roster");
let held = null; // { card, list, before }

const movable = (list) => $$(".card:has(.grip)", list);
const names = (list) => movable(list).map((it) => $(".grip", it).dataset.grip);

function lift(grip) {
  const card = grip.closest(".card");
  if (held?.card === card) return;
  putBack();
  held = { card, list: card.parentNode, before: [...card.parentNode.children] };
  card.classList.add("held");
}

function putBack() {
  const was = held;
  held = null;
  was?.card.classList.remove("held");
  if (!was?.card.isConnected) return;
  const at = was.before.indexOf(was.card);
  was.card.before(...was.before.slice(0, at));
  was.card.after(...was.before.slice(at + 1));
}

// The others move around the held card, which would lose the pointer and the focus if it moved.
function moveTo(place) {
  const others = movable(held.list).filter((it) => it !== held.card);
  held.card.before(...others.slice(0, Math.max(place, 0)));
  held.card.after(...others.slice(Math.max(place, 0)));
}

// `give` is called with the command for the new order.
export function listen(give) {
  function drop() {
    const { card, list } = held;
    const order = names(list).join(" ");
    putBack();
    // If the cards were drawn again meanwhile, the order was meant for another moment.
    if (card.isConnected && order !== names(list).join(" ")) give(`turn order ${order}`, card);
  }

  roster.addEventListener("pointerdown", ({ target, pointerId, button }) => {
    if (!target.matches(".grip") || button) return;
    lift(target);
    held.dragged = true;
    target.setPointerCapture(pointerId);
  });
  roster.addEventListener("pointermove", ({ clientY }) => {
    if (!held?.dragged) return;
    const above = (it) => {
      const { top, height } = it.getBoundingClientRect();
      return it !== held.card && top + height / 2 < clientY;
    };
    moveTo(movable(held.list).filter(above).length);
    held.card.scrollIntoView({ block: "nearest" });
  });
  addEventListener("pointerup", () => held?.dragged && drop());
  addEventListener("pointercancel", putBack);
  roster.addEventListener("focusout", () => held?.dragged || putBack());
  roster.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (!target.matches(".grip")) return;
    if (step) {
      event.preventDefault();
      lift(target);
      moveTo(movable(held.list).indexOf(held.card) + step);
    } else if (held && key === "Enter") drop();
    else if (key === "Escape") putBack();
  });
}
