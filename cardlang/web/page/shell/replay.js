// Steps through a finished game. Its controls take the place of the prompt.

import { send } from "../common/connection.js";
import { iconButton } from "../common/controls.js";
import { element, fill, region } from "../common/dom.js";
import { closeReplay, on, state } from "../common/store.js";
import { _ } from "../common/words.js";

/** @import {Eyes} from "../common/types.js" */

/** @type {{moves: number, eyes: Eyes} | null} It is null while no replay is wanted. */
let wanted = null;
// Only one request is on its way at a time, so dragging the slider builds up no queue.
let isAsking = false;

const heading = element("p", { class: "replay-heading" });
const place = element("b", { role: "status" });
/** @type {HTMLInputElement} */
const slider = element("input", {
  type: "range",
  "aria-label": _("Replay"),
  oninput: () => go(slider.valueAsNumber),
});
const viewers = element("select", { "aria-label": _("Whose view"), onchange: changeEyes });
const controls = element(
  "div",
  { id: "replay", role: "group", "aria-label": _("Replay") },
  element("div", { class: "replay-text" }, place, heading),
  iconButton("close", _("Close"), leave),
  slider,
  element(
    "div",
    { class: "replay-steps" },
    iconButton("first", _("First"), () => go(0)),
    iconButton("previous", _("Previous move"), () => go((wanted?.moves ?? 0) - 1)),
    iconButton("next", _("Next move"), () => go((wanted?.moves ?? 0) + 1)),
    iconButton("last", _("Last"), () => go(Infinity)),
    viewers,
  ),
);

/** @returns {boolean} whether the host could be asked */
export function openReplay() {
  if (!state.room) return false;
  const { seats, seat, is_host } = state.room;
  const option = (/** @type {Eyes} */ eyes, /** @type {string} */ label) =>
    element("option", { value: JSON.stringify(eyes), selected: eyes === seat }, label);
  // Only the host may look at other players' cards.
  fill(
    viewers,
    seats.map(({ name }, number) => (is_host || number === seat) && option(number, _("Seen by: {name}", { name }))),
    option(null, _("Seen by an onlooker")),
    is_host && option("all", _("All cards shown")),
  );
  wanted = { moves: 0, eyes: seat };
  ask();
  return isAsking;
}

function ask() {
  if (wanted && !isAsking) isAsking = send({ type: "replay", ...wanted });
}

/** @param {number} moves */
function go(moves) {
  if (!wanted || !state.replay) return;
  wanted.moves = Math.max(0, Math.min(moves, state.replay.length));
  ask();
}

function changeEyes() {
  if (wanted) wanted.eyes = JSON.parse(viewers.value);
  ask();
}

function leave() {
  wanted = null;
  closeReplay();
  document.dispatchEvent(new CustomEvent("result"));
}

function draw() {
  const { replay } = state;
  isAsking = false;
  if (!replay) return controls.remove();
  if (!wanted) return closeReplay();
  place.textContent = _("Replay: move {move} of {moves}", { move: replay.moves, moves: replay.length });
  heading.textContent = replay.heading;
  slider.max = String(replay.length);
  slider.value = String(wanted.moves);
  if (!controls.isConnected) {
    region("prompt").append(controls);
    slider.focus();
  }
  if (wanted.moves !== replay.moves || wanted.eyes !== replay.eyes) ask();
}

on("replay", draw);
on("refused", () => (isAsking = false));
// A lost line closes the replay, which cannot step without the host.
on("connection", () => state.replay && leave());
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !state.replay) return;
  // The same key would otherwise close the result that opens.
  event.preventDefault();
  leave();
});
