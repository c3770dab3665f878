// Draws one card, and sentences that name cards and seats.

import { element } from "./dom.js";
import { state } from "./store.js";
import { _ } from "./words.js";

/** @import {Clue, Face, Look, Part} from "./types.js" */

const SEAT_COLOURS = 8;
const FRAMES = 4;
/** How many pips lie in the left column, which the right one mirrors, and in the middle one. */
const PIPS = new Map(
  Object.entries({
    2: [0, 2],
    3: [0, 3],
    4: [2, 0],
    5: [2, 1],
    6: [3, 0],
    7: [3, 1],
    8: [3, 2],
    9: [4, 1],
    10: [4, 2],
  }),
);
/** @type {Set<string>} */
const missingPictures = new Set();
const COURT = new Map(Object.entries({ J: "♞", Q: "♛", K: "♚" }));

/** @param {number} seat */
export function seatClass(seat) {
  return `seat-${seat % SEAT_COLOURS}`;
}

/**
 * An ink comes from a game's file, so only a plain colour gets into a style.
 * @param {string | null | undefined} ink
 */
export function safeInk(ink) {
  return ink && /^#?\w+$/.test(ink) && CSS.supports("color", ink) ? ink : null;
}

/** @param {Face | null} face */
export function lookOf(face) {
  return face === null ? undefined : state.game?.faces[face];
}

/**
 * Whether a rank and a suit are all that a card has.
 * @param {Look} look
 */
export function isPipCard(look) {
  return Boolean(look.corner && look.icon) && !(look.title || look.text || look.footer || look.steps.length);
}

/**
 * A picture of a card, as wide as `--card-width`. It is no control, and has the card's name for a screen reader.
 * @param {Face | null} face null for a back
 * @param {Clue | null} [clue] what the viewer has been told of a back
 */
export function cardPicture(face, clue = null) {
  const look = lookOf(face);
  if (!look) return clue ? cluedBack(clue) : back();
  const picture = pictureOf(look);
  const hasPips = isPipCard(look) && !picture;
  const kind = hasPips ? "card-french" : `card-frame-${look.shape % FRAMES}`;
  return element(
    "span",
    { class: `card ${kind}`, role: "img", "aria-label": look.label, "data-face": face, "--ink": safeInk(look.ink) },
    element("span", { class: "card-paper" }, picture, hasPips ? pipFace(look) : titledFace(look)),
  );
}

function back() {
  return element(
    "span",
    { class: "card card-back", role: "img", "aria-label": _("Face-down card"), "--ink": safeInk(state.game?.ink) },
    element("span", { class: "card-paper" }, part("emblem", state.game?.icon)),
  );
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
 * @param {string} name
 * @param {string | undefined} text
 */
function part(name, text) {
  // The selector keeps a phone from drawing a suit as an emoji, which would ignore the ink.
  return text
    ? element(
        "span",
        { class: `card-${name}` },
        text.replace(/[♠♥♦♣]\uFE0F?/g, (s) => `${s[0]}\uFE0E`),
      )
    : null;
}

/** @param {Look} look */
function pipFace({ corner, icon }) {
  const index = () => [part("corner", corner), part("suit", icon)];
  const [side, middle] = PIPS.get(corner) ?? [0, 0];
  const column = (/** @type {number} */ length) =>
    element(
      "span",
      {},
      Array.from({ length }, () => part("pip", icon)),
    );
  return [
    element("span", { class: "card-index" }, index()),
    element("span", { class: "card-index card-turned" }, index()),
    side + middle ? element("span", { class: "card-pips", "data-side": side }, [side, middle, side].map(column)) : null,
    part("court", COURT.get(corner)),
    part("big-suit", icon),
  ];
}

/** @param {Look} look */
function titledFace(look) {
  const steps = look.steps.map(([needed, paid]) =>
    element("span", {}, part("needed", String(needed)), part("coin", String(paid))),
  );
  const longestWord = Math.max(...look.title.split(/[ -]/).map((word) => word.length));
  return [
    look.corner
      ? element(
          "span",
          { class: "card-corner", "--length": look.corner.length, "data-short": look.corner.length < 3 },
          look.corner,
        )
      : null,
    part("icon", look.icon),
    look.title ? element("span", { class: "card-title", "--length": longestWord }, look.title) : null,
    part("text", look.text),
    part("footer", look.footer),
    steps.length ? element("span", { class: "card-prices" }, steps) : null,
  ];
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
