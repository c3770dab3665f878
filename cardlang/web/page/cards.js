// Draws one card, and sentences that name cards and seats.

import { element } from "./dom.js";
import { state } from "./store.js";
import { _ } from "./words.js";

/** @import {Face, Part} from "./types.js" */

const SEAT_COLOURS = 8;

/** @param {number} seat */
export function seatClass(seat) {
  return `seat-${seat % SEAT_COLOURS}`;
}

/**
 * A picture of a card, as wide as `--card-width`. It is no control, and has the card's name for a screen reader.
 * @param {Face | null} face null for a back
 */
export function cardPicture(face) {
  const look = face === null ? null : state.game?.faces[face];
  return element("span", { class: "card", role: "img", "aria-label": look?.label ?? _("a card") }, look?.label);
}

/**
 * A card within a line of text.
 * @param {Face} face
 * @param {string} [text]
 */
export function cardChip(face, text) {
  return element("span", { class: "chip" }, text ?? state.game?.faces[face].label);
}

/** @param {Part[]} parts */
export function sentence(parts) {
  return parts.map((part) => {
    if (part.seat !== undefined) return element("span", { class: `name ${seatClass(part.seat)}` }, part.text);
    return part.face === undefined || part.face === null ? part.text : cardChip(part.face, part.text);
  });
}
