// Reads targets, and finds their options and their elements.

import { region } from "../common/dom.js";
import { state } from "../common/store.js";

/** @import {Face, Option, Target} from "../common/types.js" */

export const ON_THE_BOARD = ["card", "pile", "seat"];

/** @param {Target} target */
export function kindOf(target) {
  return target.split(":")[0];
}

/** @param {Target} target of a card or a pile */
export function pileOf(target) {
  return `pile:${target.split(":")[1]}`;
}

/**
 * @param {Target} target
 * @returns {Face | null} null unless it is a card whose face the viewer sees
 */
export function faceOf(target) {
  const face = target.split(":")[3];
  return kindOf(target) === "card" && face ? Number(face) : null;
}

/**
 * A card stands for its pile, where a pile is to be picked.
 * @param {Target} target
 * @returns {Option | undefined}
 */
export function optionAt(target) {
  const find = (/** @type {Target} */ wanted) => state.prompt?.options.find((option) => option.target === wanted);
  return find(target) ?? (kindOf(target) === "card" ? find(pileOf(target)) : undefined);
}

/**
 * @param {EventTarget | null} node
 * @param {string} selector
 * @returns {HTMLElement | null} the nearest such element on the table that holds the node
 */
export function around(node, selector = "[data-target]") {
  return node instanceof Element && region("table").contains(node) ? node.closest(selector) : null;
}

/**
 * @param {HTMLElement} control
 * @returns {Target[]} what a tap on it picks; an answer to an offer picks the offer first
 */
export function targetsOf(control) {
  const { offer, target = "" } = control.dataset;
  return offer ? [offer, target] : [target];
}

/** @returns {HTMLElement[]} all that has a target, in the order of the page */
export function controls(within = region("table")) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll("[data-target]"))];
}
