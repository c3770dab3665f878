// A number that is stepped, slid or typed.

import { send } from "../common/connection.js";
import { element, region } from "../common/dom.js";
import { optionButton } from "./options.js";
import { pick } from "./picks.js";
import { on, state } from "../common/store.js";
import { kindOf } from "./targets.js";
import { _ } from "../common/words.js";

/** @import {Prompt} from "../common/types.js" */

const prompt = region("prompt");
let isSliding = false;

/** @param {Prompt} prompt */
export function numberEntry({ number, options, instruction }) {
  if (!number) return null;
  const steps = options.filter((option) => kindOf(option.target) === "step");
  const [less, more] = steps.slice(steps.length / 2 - 1).map(optionButton);
  less.setAttribute("aria-label", _("Less"));
  more.setAttribute("aria-label", _("More"));
  const range = { min: number.lowest, max: number.highest, "aria-label": instruction };
  return element(
    "div",
    { class: "number-entry" },
    element("input", { class: "typed", type: "number", inputmode: number.lowest < 0 ? null : "numeric", ...range }),
    less,
    element("input", { class: "slider", type: "range", ...range }),
    more,
  );
}

/** The host's number is shown only once it has heard all that was typed. */
export function showNumber() {
  const text = state.prompt?.number?.text;
  if (text === undefined || isSliding) return;
  for (const input of inputs()) if (input.value !== text && (!state.awaited || !input.value)) input.value = text;
}

function inputs() {
  return /** @type {NodeListOf<HTMLInputElement>} */ (prompt.querySelectorAll(".number-entry input"));
}

/** @param {Event} event */
function inputOf({ target }) {
  return [...inputs()].find((input) => input === target);
}

prompt.addEventListener("input", (event) => {
  const changed = inputOf(event);
  if (!changed) return;
  for (const input of inputs()) if (input !== changed && changed.value) input.value = changed.value;
  isSliding = changed.type === "range";
  if (!isSliding) send({ type: "number", digits: changed.value });
});

prompt.addEventListener("change", (event) => {
  const changed = inputOf(event);
  if (changed?.type !== "range") return;
  isSliding = false;
  // A step goes on to a number that is allowed.
  const by = Number(changed.value) > Number(state.prompt?.number?.text) ? 1 : -1;
  send({ type: "number", digits: String(Number(changed.value) - by) });
  send({ type: "step", by });
});

prompt.addEventListener("focusin", (event) => inputOf(event)?.select());
prompt.addEventListener("focusout", () => (isSliding = false));
prompt.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.repeat || !inputOf(event)) return;
  event.preventDefault();
  pick(["command:confirm"]);
});

on("done", showNumber);
