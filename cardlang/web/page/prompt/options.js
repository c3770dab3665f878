// Draws the button of an option.

import { cardPicture } from "../common/cards.js";
import { element } from "../common/dom.js";
import { state } from "../common/store.js";
import { faceOf, kindOf } from "./targets.js";
import { _ } from "../common/words.js";

/** @import {Face, Option} from "../common/types.js" */

// An explanation that adds no more to its action's name, as "Call 20" does, is the button's label.
const FEW_LETTERS = 8;

/** @param {Option} option */
export function labelOf({ target, label, explanation }) {
  const isLonger = explanation.startsWith(`${label} `) && explanation.length <= label.length + FEW_LETTERS;
  const text = isLonger ? explanation : label;
  return state.prompt?.free_actions.includes(target) ? _("{action} (free)", { action: text }) : text;
}

/** @param {Face} face */
export function smallCard(face) {
  return element("span", { class: "small-card", "data-face": face }, cardPicture(face));
}

/**
 * A refused option can still be tapped, and then gives its reason.
 * @param {Option} option
 */
export function optionButton(option) {
  const { target, reason } = option;
  const face = option.face ?? faceOf(target);
  const isToggle =
    option.is_picked || (state.prompt?.choice?.several && !["command", "action"].includes(kindOf(target)));
  const isSuggested = target === state.prompt?.suggested && !reason;
  return element(
    "button",
    {
      class: `option button${face === null ? "" : " with-card"}${isSuggested ? " primary" : ""}`,
      "data-target": target,
      "aria-disabled": Boolean(reason) && "true",
      "aria-pressed": isToggle ? String(option.is_picked) : null,
      title: reason || option.explanation || null,
    },
    face === null ? labelOf(option) : smallCard(face),
  );
}
