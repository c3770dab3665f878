// The log of the game, which is the replay's while one is open.

import { sentence } from "../common/cards.js";
import { feed } from "../common/controls.js";
import { element, textOf } from "../common/dom.js";
import { announce } from "../common/notices.js";
import { openSheet } from "../common/sheets.js";
import { on, state } from "../common/store.js";
import { _ } from "../common/words.js";

/** @import {Line} from "../common/types.js" */

export function shownLog() {
  return state.replay?.lines ?? state.log;
}

/**
 * How many lines two logs start with in common.
 * @param {Line[]} before
 * @param {Line[]} after
 */
function inCommon(before, after) {
  const differs = (/** @type {Line} */ line, /** @type {number} */ index) =>
    line !== after[index] && (!after[index] || textOf(line.parts) !== textOf(after[index].parts));
  const first = before.findIndex(differs);
  return first < 0 ? before.length : first;
}

/** A log that draws only what has changed, and only while it is in view. */
export function logPanel() {
  const list = feed(_("Log"));
  /** @type {Line[]} */
  let drawn = [];
  const draw = () => {
    if (!list.offsetParent) return;
    const lines = [...shownLog()];
    const kept = inCommon(drawn, lines);
    while (list.children.length > kept) list.lastChild?.remove();
    for (const { tone, parts, is_private } of lines.slice(kept)) {
      list.append(element("p", { "data-tone": tone, "data-private": is_private }, sentence(parts)));
    }
    drawn = lines;
  };
  on("log", draw);
  on("replay", draw);
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(list);
  return list;
}

const inSheet = logPanel();

export function openLog() {
  openSheet("log", _("Log"), inSheet);
  inSheet.scrollTo(0, inSheet.scrollHeight);
}

/** @type {Line[] | null} It is null until the log so far has come, which is not read out. */
let heard = null;

on("game", () => (heard = null));
on("log", () => {
  if (heard) for (const line of state.log.slice(inCommon(heard, state.log))) announce(textOf(line.parts));
  heard = [...state.log];
});
