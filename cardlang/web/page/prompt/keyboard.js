// Play by keyboard: the arrows move among what can be picked, and the focus follows the question.

import { send } from "../common/connection.js";
import { region } from "../common/dom.js";
import { inspect } from "./pointer.js";
import { state } from "../common/store.js";
import { around, controls, kindOf, optionAt, targetsOf } from "./targets.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

let isInUse = false;
let focused = "";
let question = -1;

/** A sheet, the chat and the bar keep their own keys and their focus. */
function isAtTheTable() {
  const active = document.activeElement;
  if (state.replay || !state.prompt || document.querySelector("dialog:modal")) return false;
  return !active || active === document.body || Boolean(around(active, "#board, #hand, #prompt"));
}

function pickable() {
  const shown = controls().filter((control) => control.offsetParent);
  const own = new Set(state.prompt?.options.filter((option) => !option.reason).map((option) => option.target));
  return shown.filter((control) => own.has(control.dataset.target ?? "") || control.matches("#prompt button"));
}

/** @param {string} target */
function controlFor(target) {
  const shown = controls().filter((control) => control.offsetParent);
  const exact = shown.findLast((control) => targetsOf(control).join() === target);
  return exact ?? shown.findLast((control) => optionAt(control.dataset.target ?? "")?.target === target);
}

/** Goes to what is suggested when the question has changed, and back to where it was after a redraw. */
export function placeFocus() {
  const { prompt } = state;
  if (!prompt || !isInUse || !isAtTheTable()) return;
  const isNew = prompt.question !== question;
  question = prompt.question;
  if (document.activeElement instanceof HTMLInputElement) return;
  const field = isNew && prompt.number && region("prompt").querySelector("input");
  // In a trade, each offer of another player is a new question, which must not take the focus from an answer.
  const stays = !isNew || (focused.includes(",") && !prompt.draft.length && controlFor(focused));
  const suggested = prompt.suggested ? controlFor(prompt.suggested) : undefined;
  if (field) field.select();
  if (field) field.focus();
  else if (!stays && suggested) suggested.focus();
  else if (document.activeElement === document.body) (controlFor(focused) ?? suggested ?? region("question")).focus();
}

/** @param {string} key */
function moveFocus(key) {
  const found = [...new Set([...pickable(), ...(around(document.activeElement) ? [document.activeElement] : [])])];
  const all = controls().filter((control) => found.includes(control));
  const index = all.findIndex((control) => control === document.activeElement);
  if (index < 0) return (controlFor(state.prompt?.suggested ?? "") ?? all[0])?.focus();
  const next = all.at((index + ARROWS[key]) % all.length);
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  ((isVertical && nearest(all, all[index], ARROWS[key])) || next)?.focus();
}

/**
 * @param {HTMLElement[]} all
 * @param {HTMLElement} from
 * @param {number} direction 1 for below, and -1 for above
 */
function nearest(all, from, direction) {
  const start = from.getBoundingClientRect();
  const measured = all.map((control) => {
    const box = control.getBoundingClientRect();
    return { control, ahead: (box.top - start.top) * direction, aside: box.left - start.left };
  });
  const ahead = measured.filter((one) => one.ahead > 20);
  return ahead.sort((a, b) => Math.hypot(a.ahead, a.aside) - Math.hypot(b.ahead, b.aside))[0]?.control;
}

document.addEventListener("pointerdown", () => (isInUse = false));
// A screen reader clicks without a pointer.
document.addEventListener("click", (event) => (isInUse ||= !event.detail), true);

document.addEventListener("focusin", (event) => {
  const control = around(event.target);
  focused = control ? targetsOf(control).join() : focused;
});

document.addEventListener("keydown", (event) => {
  if (!isInUse) question = state.prompt?.question ?? -1;
  isInUse = true;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !isAtTheTable()) return;
  if (event.key === "Escape") {
    if (state.canGoBack || state.prompt?.options.some((one) => one.is_picked && kindOf(one.target) !== "offer")) {
      send({ type: "back", all: true });
    }
  } else if (event.key === "Enter" && event.repeat) event.preventDefault();
  else if (event.target instanceof HTMLInputElement) return;
  else if (event.key === "i" && inspect(event.target)) event.preventDefault();
  else if (event.key in ARROWS) {
    event.preventDefault();
    moveFocus(event.key);
  }
});
