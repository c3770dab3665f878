// The sheets to look things up in: the guide, the rules, the cards and the piles.

import { cardPicture } from "../common/cards.js";
import { button, refill } from "../common/controls.js";
import { element, fill } from "../common/dom.js";
import { preference, remember } from "../common/preferences.js";
import { closeSheet, isOpen, openSheet } from "../common/sheets.js";
import { on, shownBoard, state } from "../common/store.js";
import { _ } from "../common/words.js";

/** @import {Child} from "../common/dom.js" */
/** @import {Area, Card, Face, Pile, Target} from "../common/types.js" */

const SECTIONS = /** @type {const} */ (["triggers", "phases", "actions", "effects", "rules", "settings", "zones"]);

/** @param {string[]} texts */
function paragraphs(texts) {
  return texts.map((text) => element("p", {}, text));
}

/** @param {[Child | Child[], Child | Child[]][]} points */
function definitions(points) {
  const rows = points.map(([term, text]) => element("div", {}, element("dt", {}, term), element("dd", {}, text)));
  return rows.length > 0 && element("dl", { class: "definitions" }, rows);
}

export function openGuide() {
  const pages = state.game?.guide ?? [];
  if (!pages.length) return openRules();
  const page = element("div", { "aria-live": "polite" });
  const place = element("span", { class: "quiet" });
  const back = button(_("Back"), () => (index ? turn(-1) : closeSheet("guide")));
  const next = button(_("Next"), () => (index < pages.length - 1 ? turn(1) : closeSheet("guide")), "primary");
  let index = 0;
  const turn = (/** @type {number} */ by) => {
    index += by;
    const { title, paragraphs: texts, points } = pages[index];
    fill(page, element("h3", {}, title), paragraphs(texts), definitions(points));
    page.parentElement?.scrollTo(0, 0);
    place.textContent = `${index + 1} / ${pages.length}`;
    back.textContent = index ? _("Back") : _("Skip");
    next.textContent = index < pages.length - 1 ? _("Next") : _("Play");
  };
  turn(0);
  openSheet("guide", _("How to play"), page, [back, place, next]).addEventListener("close", () => {
    remember(`guide:${state.game?.title}`, "read");
  });
}

export function openRules() {
  if (!state.game) return;
  const { rules } = state.game;
  const sections = SECTIONS.map((name) => rules[name]).filter(({ entries }) => entries.length);
  const drawn = sections.flatMap(({ heading, entries }) => [
    element("h3", {}, heading),
    definitions(entries.map((one) => [[one.term, " ", element("small", {}, one.note)], one.description])),
  ]);
  openSheet("rules", rules.title, [...paragraphs(rules.aim), ...drawn]);
}

/**
 * @param {Face | null} face
 * @param {string} caption
 */
function cardTile(face, caption) {
  const content = [cardPicture(face), caption ? element("small", {}, caption) : null];
  if (face === null) return element("div", {}, content);
  return element("button", { type: "button", onclick: () => openDetails(face) }, content);
}

export function openCards() {
  if (!state.game) return;
  const { cards, faces } = state.game;
  const lists = cards.flatMap((list) => {
    const tiles = list.faces.map((face) => cardTile(face, `× ${faces[face].copies}`));
    return [list.heading ? element("h3", {}, list.heading) : null, element("div", { class: "card-tiles" }, tiles)];
  });
  openSheet("cards", _("The cards"), lists.length ? lists : paragraphs([_("This game has no cards.")]));
}

/** @param {Face} face */
function openDetails(face) {
  const look = state.game?.faces[face];
  if (!look) return;
  const scale = (/** @type {[number, number][]} */ steps) =>
    steps.map(([needed, paid]) => _("{paid} for {needed}", { paid, needed })).join(_(", "));
  const isRepeated = look.columns.some(([, value]) => value === look.text);
  const facts = element(
    "div",
    {},
    look.text && !isRepeated ? paragraphs([look.text]) : null,
    definitions(look.columns.map(([name, value]) => [name, typeof value === "string" ? value : scale(value)])),
    element("p", { class: "quiet" }, look.amount),
  );
  openSheet("details", look.label, element("div", { class: "card-details" }, cardPicture(face), facts));
}

/**
 * Every pile of an area with its name, and those that belong to its cards.
 * @param {Area} area
 * @param {string} owner
 * @returns {{name: string, pile: Pile}[]}
 */
function pilesOf(area, owner) {
  return area.zones.flatMap((zone) =>
    zone.piles.flatMap((pile) => {
      const label = zone.is_row && pile.number !== null ? `${zone.label} ${pile.number}` : zone.label;
      const attached = pile.cards.flatMap(({ attached, face }) =>
        attached ? pilesOf(attached, face === null ? "" : (state.game?.faces[face].label ?? "")) : [],
      );
      return [{ name: owner ? _("{what}: {which}", { what: owner, which: label }) : label, pile }, ...attached];
    }),
  );
}

/** @param {Target} target of a pile, or of a card in it */
function findPile(target) {
  const board = shownBoard();
  const piles = board && [pilesOf(board.shared, ""), ...board.seats.map((seat) => pilesOf(seat.area, seat.name))];
  return piles?.flat().find(({ pile }) => pile.target === `pile:${target.split(":")[1]}`);
}

/** @param {Pile} pile */
function pileContent(pile) {
  const tile = (/** @type {Card} */ card) => cardTile(card.face, card.clue?.text ?? card.played_by?.text ?? "");
  const isTelling = (/** @type {Card} */ card) => card.face !== null || card.clue !== null;
  // Backs matter only where they show the places of the other cards.
  const shown = (/** @type {Card[]} */ cards) => (pile.is_stack ? cards.filter(isTelling) : cards);
  const groups = pile.groups.length ? pile.groups : [{ label: "", cards: pile.cards }];
  const amount = pile.amount === null ? [] : [_("{n} in all", { n: pile.amount })];
  const facts = [...amount, ...pile.figures.map(({ label, text }) => `${label} ${text}`)];
  const drawn = groups.flatMap(({ label, cards }) => [
    label ? element("h3", {}, label) : null,
    element("div", { class: "card-tiles" }, shown(cards).map(tile)),
  ]);
  const cards = pile.cards.some(isTelling) ? drawn : paragraphs([_("There is no card to be seen.")]);
  return [element("p", { class: "quiet" }, facts.join(" · ")), ...cards];
}

const pileBody = element("div");
let pileTarget = "";

/** @param {Target} target */
function openPile(target) {
  const found = findPile(target);
  if (!found) return;
  pileTarget = target;
  fill(pileBody, pileContent(found.pile));
  openSheet("pile", found.name, pileBody);
}

on("board", () => {
  if (!isOpen("pile")) return;
  const found = findPile(pileTarget);
  if (found) refill(pileBody, pileContent(found.pile));
  else closeSheet("pile");
});

let isNewGame = false;

on("game", () => {
  isNewGame = true;
  // The host numbers the piles anew.
  closeSheet("pile");
});

// Only the first scene says whether the game is already over.
on("result", () => {
  const isWanted = isNewGame && state.game?.guide.length && state.room?.seat !== null && !state.result;
  if (isWanted && !isOpen("guide") && !preference(`guide:${state.game?.title}`)) openGuide();
  isNewGame = false;
});

document.addEventListener("details", (event) => openDetails(/** @type {CustomEvent} */ (event).detail.face));
document.addEventListener("pile", (event) => openPile(/** @type {CustomEvent} */ (event).detail.target));
