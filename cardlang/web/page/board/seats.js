// Draws the seats: each of the others as a panel, and the viewer's own with their hand.

import { seatClass } from "../common/cards.js";
import { element } from "../common/dom.js";
import { buttonFor, canPick, markOf } from "./marks.js";
import { _ } from "../common/words.js";
import { areaParts, zoneView } from "./zones.js";

/** @import {Seat} from "../common/types.js" */

/** @param {Seat} seat */
function nameOf(seat) {
  return element(
    "span",
    { class: "seat-name" },
    element("span", { class: "name" }, seat.name),
    seat.is_to_move && element("span", { class: "to-move", role: "img", "aria-label": _("To move") }),
    (seat.is_out || seat.team) && element("span", { class: "seat-note" }, seat.is_out ? _("Out") : seat.team),
  );
}

/** @param {Seat} seat */
function seatButton(seat) {
  if (!markOf(seat.target)) return null;
  return element("button", { class: "seat-button", ...buttonFor(seat.target), "aria-label": seat.name });
}

/** @param {Seat} seat */
function attributesOf(seat) {
  const flags = { "data-to-move": seat.is_to_move, "data-out": seat.is_out };
  return { role: "group", "aria-label": seat.name, "data-place": seat.target, ...flags };
}

/** @param {Seat} seat */
export function otherSeat(seat) {
  const { stats, zones } = areaParts(seat.area, canPick(seat.target) ? "inert" : "compact");
  return element(
    "div",
    { class: `seat ${seatClass(seat.number)}`, ...attributesOf(seat) },
    seatButton(seat),
    element("div", { class: "stats" }, nameOf(seat), stats),
    zones.length > 0 && element("div", { class: "zones" }, zones),
  );
}

/**
 * @param {Seat} seat
 * @param {string} handLabel
 * @returns {HTMLElement | null} nothing if the seat has nothing of its own, as in a patience
 */
export function ownSeat(seat, handLabel) {
  const all = seat.area.zones;
  const hand = all.find((zone) => zone.is_hand && !zone.is_row);
  const { stats, zones } = areaParts({ ...seat.area, zones: all.filter((zone) => zone !== hand) }, "medium");
  const button = seatButton(seat);
  if (!hand && !stats.length && !zones.length && !button) return null;
  // A hand of backs is spread out too, so that it keeps its place when one of them can be picked.
  const held = hand && { ...hand, piles: hand.piles.map((pile) => ({ ...pile, is_stack: false })) };
  return element(
    "div",
    { class: `own ${seatClass(seat.number)}`, ...attributesOf(seat) },
    element("div", { class: "stats" }, button, nameOf(seat), stats),
    zones.length > 0 && element("div", { class: "zones" }, zones),
    held && element("div", { class: "held" }, zoneView(held, "full", handLabel || held.label)),
  );
}
