// Draws the board and the hand.

import { sentence } from "../common/cards.js";
import { element, region } from "../common/dom.js";
import { fit } from "./fit.js";
import { gaugeView, statsOf } from "./gauges.js";
import { animate, originsOf } from "./motion.js";
import { patch } from "../common/patch.js";
import { otherSeat, ownSeat } from "./seats.js";
import { on, shownBoard, state } from "../common/store.js";
import { _ } from "../common/words.js";
import { isEmpty, zoneView } from "./zones.js";

/** @import {Board} from "../common/types.js" */

const [table, boardRegion, handRegion] = ["table", "board", "hand"].map(region);

let areGaugesOpen = false;
let revealed = -1;
/** @type {number | undefined} */
let followed;

/** @param {Board} board */
function gauges(board) {
  const onclick = () => {
    areGaugesOpen = !areGaugesOpen;
    draw();
    fit();
  };
  const views = board.gauges.map((gauge) => gaugeView(gauge, areGaugesOpen));
  return element("button", { class: "gauges", type: "button", "aria-expanded": String(areGaugesOpen), onclick }, views);
}

/** @param {Board} board */
function boardView(board) {
  // An empty face-down pile is most often a deck that has been dealt out.
  const zones = board.shared.zones.filter((zone) => !(isEmpty(zone) && zone.sight === "hidden"));
  const columns = zones.map((zone) => (zone.layout === "cascade" ? zone.piles.length : 0));
  const turn = board.turn.length > 0 && element("span", { class: "turn" }, sentence(board.turn));
  const tracks = board.shared.tracks.filter(
    ({ label, text }) => !board.gauges.some((gauge) => label.startsWith(gauge.label) && text === String(gauge.value)),
  );
  const seats = board.others.map((number) => otherSeat(board.seats[number]));
  return element(
    "div",
    { class: "felt" },
    element(
      "div",
      { class: "status" },
      element("div", { class: "stats" }, turn, statsOf({ ...board.shared, tracks }), legend(board)),
      board.gauges.length > 0 && gauges(board),
    ),

    seats.length > 0 &&
      element("div", { class: "seats", role: "group", "aria-label": _("Players"), tabindex: 0 }, seats),
    element(
      "div",
      { class: "zones shared", "--columns": Math.max(1, ...columns) },
      zones.map((zone) => zoneView(zone, "full")),
    ),
  );
}

/** @param {Board} board */
function legend(board) {
  if (board.is_alarmed) {
    return element("span", { class: "alarm", role: "alert" }, _("DANGER! One more and everyone loses"));
  }
  const losses = board.gauges.filter((gauge) => gauge.is_loss);
  if (!losses.length) return null;
  const countsDown = losses.some((gauge) => gauge.counts_down);
  const words = countsDown ? _("Everyone loses at any one limit") : _("Everyone loses if a bar fills up");
  return element("span", { class: "legend quiet" }, words);
}

function draw() {
  const board = shownBoard();
  if (!board || !state.game) return;
  const focused = document.activeElement;
  const hadFocus = boardRegion.contains(focused) || handRegion.contains(focused);
  const own = board.own === null ? null : ownSeat(board.seats[board.own], board.hand_label);
  table.toggleAttribute("data-onlooker", board.own === null);
  table.toggleAttribute("data-alarmed", board.is_alarmed);
  patch(boardRegion, element("div", {}, boardView(board)));
  patch(handRegion, element("div", {}, own));
  if (hadFocus && focused instanceof HTMLElement && document.activeElement !== focused) refocus(focused);
}

/** @param {HTMLElement} lost */
function refocus(lost) {
  const same = lost.isConnected ? lost : table.querySelector(`[data-target="${lost.dataset.target}"]`);
  const next = same ?? table.querySelector("[data-suggested]") ?? handRegion.querySelector("button") ?? boardRegion;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** When the turn passes, a row of seats that is swiped moves to the seat that has it. */
function followTurn() {
  const seat = shownBoard()?.turn.find((part) => part.seat !== undefined)?.seat;
  const panel = boardRegion.querySelector(`[data-place="seat:${seat}"]`);
  const row = panel?.parentElement;
  if (seat !== followed && panel && row) {
    const [inner, outer] = [panel, row].map((one) => one.getBoundingClientRect());
    row.scrollLeft += Math.min(0, inner.left - outer.left) || Math.max(0, inner.right - outer.right);
  }
  followed = seat;
}

/** For each new question, scrolls to something that can be picked. */
function reveal() {
  if (!state.prompt || state.prompt.question === revealed || !boardRegion.clientHeight) return;
  revealed = state.prompt.question;
  for (const part of [boardRegion, handRegion]) {
    const first = part.querySelector("[data-suggested]") ?? part.querySelector('[data-mark="lit"]');
    first?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

boardRegion.tabIndex = 0;
boardRegion.setAttribute("role", "region");
boardRegion.setAttribute("aria-label", _("The table"));

// Sizes are measured in a microtask, when the prompt has been drawn too.
on("board", () => {
  const { motions } = state;
  const origins = originsOf(motions);
  draw();
  queueMicrotask(() => {
    fit();
    followTurn();
    if (motions && motions === state.motions) animate(motions, origins);
  });
});
on("prompt", () => {
  draw();
  queueMicrotask(() => {
    fit();
    reveal();
  });
});

const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
sizes.observe(table);
sizes.observe(region("prompt"));
