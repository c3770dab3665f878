// Taps, holds and drags on the table.

import { cardPicture } from "../common/cards.js";
import { element, region } from "../common/dom.js";
import { activate, mayBePicked, pick, showDetails, showFace } from "./picks.js";
import { state } from "../common/store.js";
import { around, faceOf, kindOf, ON_THE_BOARD, optionAt, pileOf } from "./targets.js";
import { hasJustMoved } from "./trade.js";

const HOLD_MS = 450;
// A finger that has rested this long on a card means to drag it, even where it could scroll.
const REST_MS = 220;
const SLOP_PX = 8;
// A shorter drag is a tap that slipped.
const SHORTEST_DRAG_PX = 24;

const table = region("table");

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {HTMLElement | null} control
 * @property {number} timer
 * @property {HTMLElement} [picture] of the card that is being dragged
 */

/** @type {Press | null} */
let press = null;
/** What the latest press began on. */
let pressed = "";
let ignoresClick = false;

/**
 * Shows the details of a card or a pile, or explains a button.
 * @param {EventTarget | null} node
 * @returns {boolean} whether there is any such thing
 */
export function inspect(node) {
  const control = around(node);
  const shown = around(node, "[data-face]") ?? (control?.matches("#prompt *") && control.querySelector("[data-face]"));
  const target = control?.dataset.target ?? "";
  if (shown instanceof HTMLElement) showFace(Number(shown.dataset.face));
  else if (["card", "pile"].includes(kindOf(target))) showDetails(target);
  else if (control) document.dispatchEvent(new CustomEvent("explain", { detail: { target } }));
  return Boolean(shown || control);
}

table.addEventListener("pointerdown", (event) => {
  release();
  const control = around(event.target);
  pressed = cardAt(event.target) ?? control?.dataset.target ?? "";
  if (!event.isPrimary || event.button !== 0 || !(control || around(event.target, "[data-face]"))) return;
  press = { start: event, control, timer: setTimeout(hold, HOLD_MS) };
  // Touches keep going to the element that they began on, even after a redraw has removed it.
  event.target?.addEventListener("touchmove", keepFromScrolling, { passive: false });
});

/**
 * @param {EventTarget | null} node
 * @returns {string | undefined} the target of the card that is drawn there, even if only its pile is a button
 */
function cardAt(node) {
  const place = around(node, "[data-place]")?.dataset.place;
  return place && kindOf(place) === "card" ? place : undefined;
}

function hold() {
  if (!press) return;
  // A slow press on a button that has nothing to explain is a tap.
  const option = optionAt(pressed);
  if (press.control?.matches(".option:not(:has([data-face]))") && !option?.explanation) return;
  const node = press.start.target;
  release();
  ignoresClick = true;
  inspect(node instanceof Element && node.isConnected ? node : null) || showDetails(pressed);
}

table.addEventListener("contextmenu", (event) => {
  if (!around(event.target, "[data-target], [data-face]")) return;
  event.preventDefault();
  // A long touch sends this too, before or after the hold's own timer.
  if (press && !press.picture) hold();
  else if (!press && !ignoresClick) inspect(event.target);
});

/** @param {Event} event */
function keepFromScrolling(event) {
  if (press?.picture && event.cancelable) event.preventDefault();
}

// A browser lets a touch be kept from scrolling only where such a listener was there before the touch.
table.addEventListener("touchmove", keepFromScrolling, { passive: false });
table.addEventListener("dragstart", (event) => event.preventDefault());

document.addEventListener("pointermove", (event) => {
  if (!press || event.pointerId !== press.start.pointerId) return;
  if (!press.picture) {
    if (distance(press.start, event) < SLOP_PX) return;
    clearTimeout(press.timer);
    if (!isADrag(press, event)) return release();
    press.picture = element("div", { class: "dragged", "aria-hidden": "true" }, cardPicture(faceOf(pressed)));
    document.body.append(press.picture);
    press.control?.setAttribute("data-dragged", "");
  }
  press.picture.style.setProperty("--x", `${event.clientX}px`);
  press.picture.style.setProperty("--y", `${event.clientY}px`);
  markDrop(placesAt(event).find((place) => !place.dataset.place?.startsWith("card:")));
});

/**
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
function distance(from, to) {
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
function isADrag({ start, control }, event) {
  if (kindOf(pressed) !== "card" || !mayBePicked(pressed) || region("prompt").contains(control)) return false;
  if (event.pointerType === "mouse" || event.timeStamp - start.timeStamp > REST_MS) return true;
  const isSideways = Math.abs(event.clientX - start.clientX) > Math.abs(event.clientY - start.clientY);
  for (let box = around(start.target, "*"); box; box = box.parentElement) {
    const hidden = isSideways ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight;
    if (hidden > SLOP_PX && /auto|scroll/.test(getComputedStyle(box)[isSideways ? "overflowX" : "overflowY"])) {
      return false;
    }
  }
  return true;
}

/**
 * @param {PointerEvent} event
 * @returns {HTMLElement[]} what a card may be dropped on there, from the inside out: a card, its pile, their seat
 */
function placesAt(event) {
  const found = [];
  let place = around(document.elementFromPoint(event.clientX, event.clientY), "[data-place]");
  for (; place; place = around(place.parentElement, "[data-place]")) {
    if (ON_THE_BOARD.includes(kindOf(place.dataset.place ?? ""))) found.push(place);
  }
  return found;
}

/** @param {HTMLElement} [place] */
function markDrop(place) {
  for (const old of table.querySelectorAll("[data-drop]")) if (old !== place) old.removeAttribute("data-drop");
  place?.setAttribute("data-drop", "");
}

document.addEventListener("pointerup", (event) => {
  if (!press || event.pointerId !== press.start.pointerId) return;
  const { picture, start, control } = press;
  release();
  if (!picture) return;
  ignoresClick = true;
  if (distance(start, event) >= SHORTEST_DRAG_PX) drop(pressed, event);
  else if (control) activate(control, tapOf(start));
});

/**
 * A card that is let go in its own pile, on the prompt or off the table stays where it was.
 * @param {string} card
 * @param {PointerEvent} event
 */
function drop(card, event) {
  const under = document.elementFromPoint(event.clientX, event.clientY);
  const places = placesAt(event).map((place) => place.dataset.place ?? "");
  const [first = ""] = places;
  const isHome = ["card", "pile"].includes(kindOf(first)) && pileOf(first) === pileOf(card);
  const isByTheHand = around(under, "#hand") && kindOf(first) === "seat" && !optionAt(first);
  if (isHome || isByTheHand || !around(under, first ? "#board, #hand" : "#board")) return;
  // A card that is picked already would be put back by another pick.
  if (!optionAt(card)?.is_picked) pick([card, ...places]);
  else if (state.prompt?.choice?.complete) pick(["command:done", ...places], card);
}

document.addEventListener("pointercancel", release);

function release() {
  if (!press) return;
  clearTimeout(press.timer);
  press.picture?.remove();
  press.control?.removeAttribute("data-dragged");
  markDrop();
  press = null;
}

/** @param {MouseEvent} event */
function tapOf(event) {
  return { x: event.clientX, y: event.clientY, time: event.timeStamp };
}

// The click that ends a hold or a drag must not reach a sheet that has opened under the finger.
document.addEventListener("pointerdown", () => (ignoresClick = false), true);
document.addEventListener(
  "click",
  (event) => {
    if (!ignoresClick || !event.detail) return;
    ignoresClick = false;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

table.addEventListener("click", (event) => {
  const control = around(event.target);
  const face = around(event.target, "[data-face]");
  const card = cardAt(event.target);
  // Any card on the table can be asked for in an offer, even one that is no button.
  if (card && card !== control?.dataset.target && state.prompt?.draft.length && faceOf(card) !== null) pick([card]);
  else if (!control) {
    if (face) showFace(Number(face.dataset.face));
  } else if (!event.detail) activate(control);
  else if (!hasJustMoved(control.dataset.offer, event.timeStamp)) activate(control, tapOf(event));
});
