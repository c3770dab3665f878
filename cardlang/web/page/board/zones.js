// Draws zones, with their piles and cards. `data-place` names what an element shows, whether or not it is a button.

import { cardPicture, lookOf, sentence } from "../common/cards.js";
import { element } from "../common/dom.js";
import { figureView, stat, statsOf } from "./gauges.js";
import { buttonFor, canPick, markOf } from "./marks.js";
import { _ } from "../common/words.js";

/** @import {Area, Card, Pile, Zone} from "../common/types.js" */
/**
 * In a "full" zone each card is a button. In a "medium" or "compact" one each pile is, and in an "inert" one nothing is.
 * Whatever can be picked is a button in all of them.
 * @typedef {"full" | "medium" | "compact" | "inert"} Detail
 */

const MOST_SIDE_BY_SIDE = 8;
const MOST_COMPACT_BUTTONS = 2;

/** @param {Zone} zone */
function canPickIn(zone) {
  return zone.piles.some((pile) => canPick(pile.target) || pile.cards.some((card) => canPick(card.target)));
}

/**
 * It has no card, no place in a row, and nothing to pick.
 * @param {Zone} zone
 */
export function isEmpty(zone) {
  return !(zone.is_row && zone.piles.length) && zone.piles.every((pile) => pile.amount === 0) && !canPickIn(zone);
}

/**
 * Whether the number of its cards is all that there is to show of a zone.
 * @param {Zone} zone
 */
function isOnlyCounted(zone) {
  const isBlank = (/** @type {Card} */ card) => card.face === null && !card.clue;
  const [pile] = zone.piles;
  const isFaceDown = zone.sight === "hidden" || zone.is_hand;
  return !zone.is_row && isFaceDown && pile?.cards.every(isBlank) && !pile.figures.length && !canPickIn(zone);
}

/**
 * The area of a seat or of a card, as its numbers and the zones that have something to show.
 * @param {Area} area
 * @param {Detail} detail
 */
export function areaParts(area, detail) {
  const counts = area.zones.filter(isOnlyCounted).map(({ label, piles: [pile] }) => {
    const attributes = { class: "stat pile-size", "data-place": pile.target, "data-new": pile.is_new };
    return stat(label, String(pile.amount ?? "?"), attributes);
  });
  const shown = area.zones.filter((zone) => !isOnlyCounted(zone) && !isEmpty(zone));
  return { stats: [...counts, ...statsOf(area)], zones: shown.map((zone) => zoneView(zone, detail)) };
}

/**
 * @param {Zone} zone
 * @param {Detail} detail
 * @param {string} [label]
 */
export function zoneView(zone, detail, label = zone.label) {
  const isCascade = zone.layout === "cascade" && zone.piles.length > 0;
  const layout = zone.width ? "grid" : isCascade ? "cascade" : zone.is_row ? "row" : "single";
  const across = zone.width ?? zone.piles.length;
  // A seat has no room for a button on each of many piles.
  const shown = detail === "compact" && across > MOST_COMPACT_BUTTONS ? "inert" : detail;
  return element(
    "div",
    { class: "zone", role: "group", "aria-label": label, "data-place": `zone:${zone.key}`, "data-layout": layout },
    element(
      "div",
      { class: "zone-label" },
      element("span", { class: "zone-name", "aria-hidden": "true" }, label),
      !zone.is_row && zone.piles.flatMap((pile) => pile.figures.map(figureView)),
    ),
    element(
      "div",
      { class: "piles", "--across": across || 1 },
      zone.piles.length ? zone.piles.map((pile) => pileView(zone, pile, shown)) : vacancy(),
    ),
  );
}

/** @param {string} [sign] */
function vacancy(sign) {
  return element("span", { class: "vacancy", "aria-hidden": "true" }, sign);
}

/**
 * @param {Zone} zone
 * @param {Pile} pile
 * @param {Detail} detail
 */
function pileView(zone, pile, detail) {
  const hasFigures = zone.is_row && pile.amount !== 0 && pile.figures.length > 0;
  return element(
    "div",
    { class: "pile", "data-place": pile.target },
    pileContents(zone, pile, detail),
    hasFigures && element("div", { class: "pile-figures" }, pile.figures.map(figureView)),
  );
}

/**
 * @param {Zone} zone
 * @param {Pile} pile
 * @param {Detail} detail
 */
function pileContents(zone, pile, detail) {
  const { cards } = pile;
  const top = cards.at(-1);
  const picks = cards.filter((card) => canPick(card.target));
  const isCascade = zone.layout === "cascade";
  // In a large pile, only what lies on a card is worth the room.
  const isLarge = cards.length > MOST_SIDE_BY_SIDE;
  const hasAttached = cards.some((card) =>
    isLarge ? card.attached?.zones.some((one) => !isEmpty(one)) : attachedTo(card).length,
  );
  const isStack = pile.is_stack && !isCascade && !hasAttached && picks.every((card) => card === top);
  /** @param {HTMLElement} picture */
  const asAWhole = (picture) =>
    detail === "inert" && !canPick(pile.target)
      ? picture
      : element(
          "button",
          { class: "spot", ...buttonFor(pile.target) },
          element("span", { class: "for-screen-readers" }, pileName(zone, pile)),
          unspoken(picture),
        );
  // A pile whose cards are buttons needs a button of its own.
  const place = canPick(pile.target) ? asAWhole(vacancy("＋")) : null;

  if (pile.amount === 0) return [asAWhole(vacancy())];
  if (!top || isStack) {
    const picture = stack(zone, pile);
    if (!top || !(picks.length || (markOf(top.target) && !canPick(pile.target)))) return [asAWhole(picture)];
    return [element("button", { class: "spot", ...buttonFor(top.target), "data-face": top.face }, picture), place];
  }
  if (isCascade) {
    const slots = cards.map((card) => cardView(card, canPick(card.target)));
    const column = element("span", { class: "cascade" }, slots);
    return picks.length ? [column, place] : [asAWhole(column)];
  }
  const isHeld = detail === "full" && zone.is_hand;
  const isTooMany = !isHeld && (zone.is_row || isLarge) && !pile.groups.length;
  if (!picks.length && !hasAttached && (detail !== "full" || isTooMany || (canPick(pile.target) && !isHeld))) {
    const overlaps = cards.every((card) => !card.clue && (card.face === null || lookOf(card.face)?.corner));
    const slots = inOrder(pile).map((card) => cardView({ ...card, attached: null }, false));
    return [asAWhole(element("span", { class: overlaps && cards.length > 3 ? "fan" : "spread" }, slots))];
  }
  return [spread(zone, pile, detail), place];
}

/** @param {HTMLElement} picture */
function unspoken(picture) {
  picture.setAttribute("aria-hidden", "true");
  return picture;
}

/** @param {Pile} pile */
function inOrder(pile) {
  return pile.groups.length ? pile.groups.flatMap((group) => group.cards) : pile.cards;
}

/**
 * @param {Zone} zone
 * @param {Pile} pile
 */
function pileName(zone, pile) {
  const name = pile.number === null ? zone.label : `${zone.label} ${pile.number + 1}`;
  const labels = (pile.is_stack ? pile.cards.slice(-1) : pile.cards).flatMap((card) => lookOf(card.face)?.label ?? []);
  if (pile.amount === 0) return `${name}: ${_("empty")}`;
  return `${name}${pile.amount === null ? "" : ` (${pile.amount})`}: ${labels.join(", ") || _("face down")}`;
}

/**
 * @param {Zone} zone
 * @param {Pile} pile
 */
function stack(zone, pile) {
  const top = pile.cards.at(-1);
  const isCounted = pile.amount !== null && (pile.amount > 1 || (zone.is_row && !zone.width && !zone.is_shared));
  return element(
    "span",
    { class: "stack", "data-place": top?.target, "data-deep": pile.amount !== 1, "data-new": pile.is_new },
    cardPicture(top?.face ?? null),
    isCounted && element("span", { class: "amount" }, pile.amount),
  );
}

/**
 * @param {Zone} zone
 * @param {Pile} pile
 * @param {Detail} detail
 */
function spread(zone, pile, detail) {
  const front = zone.layout === "queue" && detail === "full" ? pile.cards[0] : null;
  /** @param {Card} card */
  const view = (card) => cardView(card, detail === "full" || canPick(card.target), card === front ? _("front") : "");
  if (!pile.groups.some((group) => group.label)) {
    const hasTexts = pile.cards.some((card) => lookOf(card.face)?.text);
    const attributes = { class: "spread", "--count": pile.cards.length, "data-texts": hasTexts };
    return element("div", attributes, inOrder(pile).map(view));
  }
  const groups = pile.groups
    .filter((group) => group.cards.length)
    .map(({ label, cards }) =>
      element(
        "div",
        { class: "group" },
        element("span", { class: "group-label" }, label),
        element("div", { class: "spread" }, cards.map(view)),
      ),
    );
  return element("div", { class: "groups" }, groups);
}

/**
 * What belongs to a card, without the zones that have nothing to show.
 * @param {Card} card
 * @returns {HTMLElement[]}
 */
function attachedTo({ attached }) {
  if (!attached) return [];
  const zones = attached.zones.filter((zone) => !isEmpty(zone) || zone.piles.some((pile) => pile.figures.length));
  return [...statsOf(attached), ...zones.map((zone) => zoneView(zone, "inert"))];
}

/**
 * @param {Card} card
 * @param {boolean} isButton
 * @param {string} [note]
 */
function cardView(card, isButton, note = "") {
  const attached = attachedTo(card);
  // Those who see a card are shown what its holder has been told of it.
  const told = card.face !== null && card.clue?.known.join(" ");
  const contents = [cardPicture(card.face, card.clue), note ? element("span", { class: "card-tag" }, note) : null];
  const shared = { class: "spot", "data-face": card.face, "data-new": card.is_new };
  return element(
    "span",
    { class: "slot", "data-place": card.target },
    isButton
      ? element("button", { ...shared, ...buttonFor(card.target) }, contents)
      : element("span", { ...shared, "data-mark": markOf(card.target) === "picked" && "picked" }, contents),
    told ? element("span", { class: "told-of" }, told) : null,
    card.played_by && element("span", { class: "played-by" }, sentence([card.played_by])),
    attached.length > 0 && element("div", { class: "attached" }, attached),
  );
}
