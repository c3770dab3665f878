// Draws the face or the back of a card from its look alone, for the table and for the printout.

import { element } from "./dom.js";

/** @import {DrawnLook} from "./types.js" */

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
const COURT = new Map(Object.entries({ J: "♞", Q: "♛", K: "♚" }));

/**
 * An ink comes from a game's file, so only a plain colour gets into a style.
 * @param {string | null | undefined} ink
 */
export function safeInk(ink) {
  return ink && /^#?\w+$/.test(ink) && CSS.supports("color", ink) ? ink : null;
}

/**
 * Whether a rank and a suit are all that a card has.
 * @param {DrawnLook} look
 */
export function isPipCard(look) {
  return Boolean(look.corner && look.icon) && !(look.title || look.text || look.footer || look.steps.length);
}

/**
 * It is as wide as `--card-width`, and has the card's name for a screen reader.
 * @param {DrawnLook} look
 * @param {HTMLImageElement | null} picture
 */
export function drawFace(look, picture) {
  const hasPips = isPipCard(look) && !picture;
  const kind = hasPips ? "card-french" : `card-frame-${look.shape % FRAMES}`;
  return element(
    "span",
    { class: `card ${kind}`, role: "img", "aria-label": look.label, "--ink": safeInk(look.ink) },
    element("span", { class: "card-paper" }, picture, hasPips ? pipFace(look) : titledFace(look)),
  );
}

/**
 * @param {{ink: string | null, icon: string} | null} game
 * @param {string} label
 */
export function drawBack(game, label) {
  return element(
    "span",
    { class: "card card-back", role: "img", "aria-label": label, "--ink": safeInk(game?.ink) },
    element("span", { class: "card-paper" }, part("emblem", game?.icon)),
  );
}

/**
 * @param {string} name
 * @param {string | undefined} text
 */
export function part(name, text) {
  // The selector keeps a phone from drawing a suit as an emoji, which would ignore the ink.
  return text
    ? element(
        "span",
        { class: `card-${name}` },
        text.replace(/[♠♥♦♣]\uFE0F?/g, (s) => `${s[0]}\uFE0E`),
      )
    : null;
}

/** @param {DrawnLook} look */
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

/** @param {DrawnLook} look */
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
    look.icon ? element("span", { class: "card-icon" }, part("glyph", look.icon)) : null,
    look.title ? element("span", { class: "card-title", "--length": longestWord }, look.title) : null,
    part("text", look.text),
    part("flavour", look.flavour),
    footer("footer", look.footer),
    footer("short-footer", look.short_footer),
    steps.length ? element("span", { class: "card-prices" }, steps) : null,
  ];
}

/**
 * Each fact, such as "cost 3", has a box of its own, and its number stays with the last word of its name.
 * @param {string} name
 * @param {string} text
 */
function footer(name, text) {
  const facts = text.split(" · ").flatMap((fact) => {
    const box = part("fact", fact.replace(/ (?=-?\d+$)/, "\u00A0"));
    box?.toggleAttribute("data-number", /\d$/.test(fact));
    return [box, " "];
  });
  return text ? element("span", { class: `card-${name}` }, facts) : null;
}
