// Draws the open offers, and the offer that is being built.

import { seatClass, sentence } from "../common/cards.js";
import { element } from "../common/dom.js";
import { optionButton, smallCard } from "./options.js";
import { state } from "../common/store.js";
import { faceOf, kindOf, optionAt } from "./targets.js";
import { _ } from "../common/words.js";

/** @import {Face, Offer, Part, Prompt, Side, Target} from "../common/types.js" */

// An offer that has come to a place this lately is not the one that a finger was aiming at.
const AIMING_MS = 400;
export const ANSWERS = ["command:accept", "command:counter", "command:decline", "command:withdraw"];

/** @type {Map<Target, {place: number, since: number}>} */
let places = new Map();

/**
 * @param {Target | undefined} offer
 * @param {number} time
 */
export function hasJustMoved(offer, time) {
  return time < (places.get(offer ?? "")?.since ?? -Infinity) + AIMING_MS;
}

/** @param {Face} face */
function nameOf(face) {
  return state.game?.faces[face].label ?? "";
}

/**
 * @param {Face[]} faces
 * @returns {[Face, number][]}
 */
function counted(faces) {
  return [...new Set(faces)].map((face) => [face, faces.filter((other) => other === face).length]);
}

/**
 * @param {Face} face
 * @param {number} amount
 */
function countedCard(face, amount) {
  const badge = amount > 1 && element("b", { class: "copies" }, `×${amount}`);
  return element("span", { class: "counted" }, smallCard(face), badge);
}

/** @param {(Part | Side)[]} terms */
export function termsText(terms) {
  return terms
    .map((part) => ("faces" in part ? part.faces.map(nameOf).join(", ") || _("nothing") : part.text))
    .join("");
}

/** @param {Prompt} prompt */
export function openOffers(prompt) {
  // What can be accepted comes first, since only the first offer or two are in view on a phone.
  const rank = (/** @type {Offer} */ offer) => (offer.awaits_answer ? (offer.reason ? 1 : 0) : offer.is_own ? 2 : 3);
  const offers = prompt.offers.toSorted((a, b) => rank(a) - rank(b));
  const now = performance.now();
  places = new Map(
    offers.map(({ target }, place) => {
      const old = places.get(target);
      return [target, old?.place === place ? old : { place, since: now }];
    }),
  );
  if (!offers.length) return element("div", { class: "no-offers quiet" }, _("No offer is open."));
  const strip = { class: "offers", role: "group", "aria-label": _("Offers"), tabindex: 0 };
  return element("div", strip, offers.map(offerCard));
}

/** @param {Offer} offer */
function offerCard(offer) {
  const terms = offer.terms.map((part) =>
    "faces" in part
      ? counted(part.faces).map(([face, amount]) => countedCard(face, amount))
      : part.text.trim() && element("span", {}, sentence([{ ...part, text: part.text.trim() }])),
  );
  const aside = offer.reason ? [{ text: offer.reason }] : offer.note;
  return element(
    "div",
    {
      class: `offer${offer.awaits_answer && !offer.reason ? " is-acceptable" : ""}`,
      "data-offer": offer.target,
      role: "group",
      "aria-label": termsText(offer.terms),
    },
    element("div", { class: "terms" }, terms.flat()),
    element(
      "p",
      { class: "aside quiet" },
      sentence(aside),
      aside.length > 0 && offer.remark.length > 0 && " · ",
      sentence(offer.remark),
    ),
    element("div", { class: "answers" }, answers(offer)),
  );
}

/** @param {Offer} offer */
function answers(offer) {
  /**
   * @param {string} target
   * @param {string} label
   * @param {string | null} [reason]
   */
  const answer = (target, label, reason = null) => {
    const button = optionButton({ target, label, reason, explanation: "", is_picked: false, face: null });
    button.dataset.offer = offer.target;
    const { suggested, selected } = state.prompt ?? {};
    const isAdvised =
      suggested === offer.target ? target === ANSWERS[0] : suggested === target && selected === offer.target;
    button.classList.toggle("primary", isAdvised);
    return button;
  };
  if (!optionAt(offer.target)) return [];
  if (offer.is_own) return [answer("command:withdraw", _("Withdraw"))];
  if (!offer.awaits_answer || !state.yours) return [];
  return [
    answer("command:accept", _("Accept"), offer.reason),
    answer("command:counter", _("Counter"), optionAt("command:counter")?.reason),
    answer("command:decline", _("Decline")),
  ];
}

/** @param {Prompt} prompt */
export function draft(prompt) {
  const ofKind = (/** @type {string} */ kind) => prompt.options.filter((option) => kindOf(option.target) === kind);
  const want = prompt.draft.flatMap((part) => ("faces" in part && part.name === "want" ? part.faces : []));
  const given = ofKind("card").filter((option) => option.is_picked);
  const give = counted(given.map((option) => faceOf(option.target) ?? -1)).map(([face, amount]) => {
    const option = given.findLast((one) => (faceOf(one.target) ?? -1) === face) ?? given[0];
    return face < 0 ? optionButton(option) : removable(option.target, face, amount);
  });
  const wanted = counted(want).map(([face, amount]) => removable(`want:${face}`, face, amount));
  return element(
    "div",
    { class: "draft" },
    side(_("You give"), give, _("Tap your cards")),
    side(_("You get"), wanted, _("Tap cards below")),
    element("div", { class: "faces", role: "group", "aria-label": _("Ask for") }, ofKind("face").map(optionButton)),
  );
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} cards
 * @param {string} advice
 */
function side(heading, cards, advice) {
  return element(
    "div",
    { class: "draft-side", role: "group", "aria-label": heading },
    element("b", {}, heading),
    cards.length ? cards : element("span", { class: "quiet" }, advice),
  );
}

/**
 * @param {Target} target
 * @param {Face} face
 * @param {number} amount
 */
function removable(target, face, amount) {
  const label = _("Take back {card}", { card: amount > 1 ? `${nameOf(face)} ×${amount}` : nameOf(face) });
  const attributes = { class: "option button with-card", "data-target": target, "aria-label": label };
  return element("button", attributes, countedCard(face, amount));
}

/**
 * With no partner picked, the offer is to anyone.
 * @param {Prompt} prompt
 */
export function partners(prompt) {
  const seats = prompt.options.filter((option) => kindOf(option.target) === "seat");
  if (!seats.length) return null;
  const buttons = seats.map((option) => {
    const button = optionButton(option);
    button.classList.add("name", seatClass(Number(option.target.split(":")[1])));
    button.setAttribute("aria-pressed", String(option.is_picked));
    return button;
  });
  return element("div", { class: "partners", role: "group", "aria-label": _("To whom") }, buttons);
}
