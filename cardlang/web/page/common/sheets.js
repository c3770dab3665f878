// Sheets lie over the table. The bots wait while one is open.

import { send } from "./connection.js";
import { iconButton } from "./controls.js";
import { element } from "./dom.js";
import { keepNoticesOnTop } from "./notices.js";
import { on, state } from "./store.js";
import { _ } from "./words.js";

/** @import {Child} from "./dom.js" */

const CLOSING_SWIPE = 70;

/** @type {Map<string, HTMLDialogElement>} */
const sheets = new Map();
let isHolding = false;

/**
 * Opens a sheet over any others, in place of one with the same name.
 * @param {string} name
 * @param {string} title
 * @param {Child | Child[]} body
 * @param {Child | Child[]} [footer]
 */
export function openSheet(name, title, body, footer) {
  remove(name);
  const close = () => closeSheet(name);
  const heading = element("h2", { id: `${name}-sheet-title` }, title);
  const header = element("div", { class: "sheet-header" }, heading, iconButton("close", _("Close"), close));
  const content = element("div", { class: "sheet-body", tabindex: 0, autofocus: true }, body);
  const attributes = { class: "sheet", id: `${name}-sheet`, "aria-labelledby": heading.id };
  const sheet = element("dialog", attributes, header, content, element("div", { class: "sheet-footer" }, footer));
  sheet.addEventListener("close", () => sheets.get(name) === sheet && close());
  sheet.addEventListener("keydown", (event) => {
    // Keys that are typed in a sheet are not for the table.
    event.stopPropagation();
    if (event.key === "Tab") sheet.classList.add("is-tabbed");
  });
  closeOnTapOutside(sheet, close);
  closeOnSwipe(sheet, header, close);
  sheets.set(name, sheet);
  document.body.append(sheet);
  sheet.showModal();
  keepNoticesOnTop();
  hold();
  return sheet;
}

/** @param {...string} names */
export function closeSheet(...names) {
  names.forEach(remove);
  hold();
}

export function closeAllSheets() {
  closeSheet(...[...sheets.keys()].reverse());
}

/** @param {string} name */
export function isOpen(name) {
  return sheets.has(name);
}

/** @param {string} name */
function remove(name) {
  const sheet = sheets.get(name);
  if (!sheet) return;
  sheets.delete(name);
  sheet.close();
  sheet.remove();
  keepNoticesOnTop();
}

function hold() {
  const isReading = sheets.size > 0;
  if (isReading !== isHolding && state.game && send({ type: "hold", on: isReading })) isHolding = isReading;
}

/**
 * The tap must also begin outside, or the end of the long press that opened a sheet would close it.
 * @param {HTMLDialogElement} sheet
 * @param {() => void} close
 */
function closeOnTapOutside(sheet, close) {
  let beganOutside = false;
  sheet.addEventListener("pointerdown", (event) => (beganOutside = event.target === sheet));
  sheet.addEventListener("click", (event) => beganOutside && event.target === sheet && close());
}

/**
 * @param {HTMLDialogElement} sheet
 * @param {HTMLElement} header
 * @param {() => void} close
 */
function closeOnSwipe(sheet, header, close) {
  let top = 0;
  const pull = (/** @type {number} */ by) => sheet.style.setProperty("--pulled", by > 0 ? `0 ${by}px` : "none");
  header.addEventListener("touchstart", (event) => (top = event.touches[0].clientY), { passive: true });
  header.addEventListener("touchmove", (event) => pull(event.touches[0].clientY - top), { passive: true });
  header.addEventListener("touchcancel", () => pull(0));
  header.addEventListener("touchend", (event) =>
    event.changedTouches[0].clientY - top > CLOSING_SWIPE ? close() : pull(0),
  );
}

// The host forgets the hold with the connection.
on("connection", () => (isHolding = false));
on("game", hold);
