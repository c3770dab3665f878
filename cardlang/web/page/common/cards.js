// Draws the cards of the game in play, and sentences that name cards and seats.

import { element } from "./dom.js";
import { drawBack, drawFace, part, safeInk } from "./faces.js";
import { state } from "./store.js";
import { _ } from "./words.js";

/** @import {Clue, Face, Look, Part} from "./types.js" */

const SEAT_COLOURS = 8;
/** @type {Set<string>} */
const missingPictures = new Set();

/** @param {number} seat */
export function seatClass(seat) {
  return `seat-${seat % SEAT_COLOURS}`;
}

/** @param {Face | null} face */
export function lookOf(face) {
  return face === null ? undefined : state.game?.faces[face];
}

/**
 * A picture of a card, as wide as `--card-width`. It is no control, and has the card's name for a screen reader.
 * @param {Face | null} face null for a back
 * @param {Clue | null} [clue] what the viewer has been told of a back
 */
export function cardPicture(face, clue = null) {
  const look = lookOf(face);
  if (!look) return clue ? cluedBack(clue) : drawBack(state.game, _("Face-down card"));
  const card = drawFace(look, pictureOf(look));
  card.dataset.face = String(face);
  return card;
}

/** @param {Clue} clue */
function cluedBack(clue) {
  const label = `${_("Face-down card")}: ${clue.text}`;
  return element(
    "span",
    { class: "card card-clued", role: "img", "aria-label": label, title: clue.text, "--ink": safeInk(clue.ink) },
    element(
      "span",
      { class: "card-paper" },
      part("known", clue.known.join(" ") || "?"),
      clue.doubts.map((doubt) => part("doubt", doubt)),
    ),
  );
}

/**
 * A picture that does not load gives way to the drawn face.
 * @param {Look} look
 */
function pictureOf({ picture }) {
  if (!picture || missingPictures.has(picture)) return null;
  const onerror = (/** @type {Event} */ event) => {
    missingPictures.add(picture);
    /** @type {Element} */ (event.target).remove();
  };
  return element("img", { class: "card-picture", src: new URL(picture, import.meta.url).href, alt: "", onerror });
}

/**
 * A card within a line of text.
 * @param {Face} face
 * @param {string} [text]
 */
export function cardChip(face, text) {
  const look = lookOf(face);
  const words = text ?? look?.label ?? "";
  const icon = look?.icon && !words.includes(look.icon) ? look.icon : "";
  return element(
    "span",
    { class: "chip", "--ink": safeInk(look?.ink) },
    icon && element("span", { class: "chip-icon", "aria-hidden": "true" }, icon),
    words.replace(/[♠♥♦♣](?!\uFE0F)/g, "$&\uFE0E"),
  );
}

/** @param {Part[]} parts */
export function sentence(parts) {
  return parts.map((part) => {
    if (part.seat !== undefined) return element("span", { class: `name ${seatClass(part.seat)}` }, part.text);
    return part.face === undefined || part.face === null ? part.text : cardChip(part.face, part.text);
  });
}
