// How each target on the board looks while a move is being built.

import { state } from "../common/store.js";

/** @import {Target} from "../common/types.js" */

/** @param {Target} target */
function optionFor(target) {
  return state.replay ? undefined : state.prompt?.options.find((option) => option.target === target);
}

/** @param {Target} target */
export function markOf(target) {
  const option = optionFor(target);
  if (option) return option.is_picked ? "picked" : option.reason ? "dim" : "lit";
  return !state.replay && state.prompt?.chosen.includes(target) ? "picked" : null;
}

/** @param {Target} target */
export function canPick(target) {
  const option = optionFor(target);
  return Boolean(option && (option.is_picked || !option.reason));
}

/**
 * The attributes of a button for this target.
 * @param {Target} target
 */
export function buttonFor(target) {
  const option = optionFor(target);
  const mark = markOf(target);
  return {
    type: "button",
    "data-target": target,
    "data-mark": mark,
    "data-suggested": Boolean(option) && state.prompt?.suggested === target,
    "aria-pressed": mark === "picked" ? "true" : mark === "lit" ? "false" : null,
    "aria-description": option?.reason,
  };
}
