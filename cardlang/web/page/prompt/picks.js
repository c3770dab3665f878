// Sends picks, marks them until the host has answered, and tells a double tap from two picks.

import { send } from "../common/connection.js";
import { on, state, update } from "../common/store.js";
import { controls, faceOf, kindOf, ON_THE_BOARD, optionAt, pileOf, targetsOf } from "./targets.js";
import { _ } from "../common/words.js";

/** @import {Target} from "../common/types.js" */
/** @typedef {{x: number, y: number, time: number}} Tap */

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 32;
// Nobody reacts to a change sooner than this.
const REACTION_MS = 250;
const REPEATABLE = ["step", "face"];

/** @type {{name: string, answersLeft: number}[]} */
let pending = [];
/** @type {Tap & {name: string, question: string} | null} */
let lastTap = null;
let answeredAt = -Infinity;

/** @param {HTMLElement} control */
function nameOf(control) {
  return targetsOf(control).join();
}

/** @returns {string} a text that changes when the same place may have come to mean something else */
function question() {
  return [state.moves, state.prompt?.question, state.prompt?.draft.length, state.prompt?.choice?.choice].join();
}

/**
 * Does what a tap on a control means.
 * @param {HTMLElement} control
 * @param {Tap} [tap] none for the keyboard
 */
export function activate(control, tap) {
  const targets = targetsOf(control);
  const [target] = targets;
  const name = nameOf(control);
  const isRepeat = REPEATABLE.includes(kindOf(target)) && (!tap || name === lastTap?.name);
  if (!isRepeat && (pending.some((one) => one.name === name) || (tap && isSecondTap(tap, name)))) return;
  if (target === "command:result" || target === "command:fault") document.dispatchEvent(new CustomEvent("result"));
  else if (ON_THE_BOARD.includes(kindOf(target)) && !mayBePicked(target)) showDetails(target);
  else if (pick(targets, name) && tap) lastTap = { ...tap, name, question: question() };
}

/**
 * @param {Tap} tap
 * @param {string} name
 */
function isSecondTap(tap, name) {
  if (!lastTap || Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) > DOUBLE_TAP_PX) return false;
  const isSoon = tap.time < Math.max(lastTap.time + DOUBLE_TAP_MS, answeredAt + REACTION_MS);
  if (question() === lastTap.question) return name === lastTap.name && tap.time < lastTap.time + DOUBLE_TAP_MS;
  return isSoon || pending.length > 0;
}

/**
 * A card that is no option may still begin a move or change one, which only the host knows.
 * @param {Target} target
 */
export function mayBePicked(target) {
  const { prompt } = state;
  if (!prompt || state.replay || state.result) return false;
  return Boolean(optionAt(target) || state.yours || state.canGoBack || pending.length);
}

/**
 * @param {Target[]} targets
 * @param {string} name of the control to mark
 * @returns {boolean} whether it was sent
 */
export function pick(targets, name = targets[0]) {
  if (!send({ type: "pick", targets, moves: state.moves })) {
    update({ refusal: { request: "pick", reason: _("The connection is lost. Trying again…") } }, "refused");
    return false;
  }
  pending.push({ name, answersLeft: state.awaited });
  markPending();
  return true;
}

export function markPending() {
  for (const control of controls()) {
    const name = nameOf(control);
    const isPending = pending.some((one) => one.name === name);
    control.toggleAttribute("data-pending", isPending);
  }
}

/** @param {Target} target */
export function showDetails(target) {
  const face = faceOf(target);
  if (face !== null) showFace(face);
  else if (kindOf(target) === "card" || kindOf(target) === "pile") {
    document.dispatchEvent(new CustomEvent("pile", { detail: { target: pileOf(target) } }));
  }
}

/** @param {number} face */
export function showFace(face) {
  document.dispatchEvent(new CustomEvent("details", { detail: { face } }));
}

on("done", () => {
  if (!pending.length) return;
  if (pending[0].answersLeft === 1) answeredAt = performance.now();
  pending = pending.filter((one) => --one.answersLeft > 0);
  markPending();
});

on("connection", () => {
  pending = [];
  markPending();
});

on("no_pick", () => showDetails(state.noPick));
