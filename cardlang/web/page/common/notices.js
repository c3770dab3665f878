// Short messages that pass: those that are shown, and those for screen readers alone.

import { element, fill, region } from "./dom.js";

/** @import {Child} from "./dom.js" */

const NOTICE_MS = 5000;
const MOST_ANNOUNCED = 20;

const shown = element("div", { id: "notice", role: "status" });
const announced = element("div", { id: "announced", class: "for-screen-readers", role: "log" });
let timer = 0;

/** All that is behind an open sheet is hidden from screen readers, so the messages go in the sheet on top. */
export function keepNoticesOnTop() {
  const sheet = [...document.querySelectorAll(".sheet[open]")].at(-1);
  if (sheet) sheet.append(shown, announced);
  else region("table").before(shown, announced);
}

/** @param {...(Child | Child[])} words */
export function notify(...words) {
  fill(shown, element("p", {}, ...words));
  clearTimeout(timer);
  timer = window.setTimeout(() => fill(shown), NOTICE_MS);
}

/** @param {string} text */
export function announce(text) {
  announced.append(element("p", {}, text));
  if (announced.children.length > MOST_ANNOUNCED) announced.firstChild?.remove();
}

keepNoticesOnTop();
