// Buttons and icons for the bar, the waiting room and the sheets.

import { element, fill } from "./dom.js";

/** @import {Child} from "./dom.js" */

const ICONS = {
  chat: "M4 5h16v11H11l-5 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  first: "M6 6v12M17 6l-6 6 6 6",
  hint: "M10 21h4M9 17h6v-2l2-3a6 6 0 1 0-10 0l2 3z",
  last: "M18 6v12M7 6l6 6-6 6",
  menu: "M4 7h16M4 12h16M4 17h16",
  next: "M9 6l6 6-6 6",
  previous: "M15 6l-6 6 6 6",
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [style] more classes
 */
export function button(label, onclick, style = "") {
  return element("button", { type: "button", class: `button ${style}`, onclick }, label);
}

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(icon, label, onclick) {
  const path = svgElement("path", { d: ICONS[icon] });
  const picture = svgElement("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
  const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label, onclick };
  return element("button", attributes, picture);
}

/**
 * A form of one line of text and its button.
 * @param {HTMLInputElement} input
 * @param {string} label of the button
 * @param {(text: string) => unknown} submit
 */
export function lineForm(input, label, submit) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(input.value.trim());
  };
  const go = element("button", { type: "submit", class: "button primary" }, label);
  return element("form", { class: "line-form", onsubmit }, input, go);
}

/**
 * Replaces the children of an element, and keeps the keyboard on the button in the same place.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function refill(parent, ...children) {
  const place = [...parent.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
  fill(parent, ...children);
  parent.querySelectorAll("button")[place]?.focus({ preventScroll: true });
}

/**
 * A list that scrolls, and stays at its end unless the reader has scrolled back.
 * @param {string} label
 */
export function feed(label) {
  const list = element("div", { class: "feed", role: "group", "aria-label": label, tabindex: 0 });
  let isAtTheEnd = true;
  const follow = () => isAtTheEnd && list.scrollTo(0, list.scrollHeight);
  list.addEventListener("scroll", () => (isAtTheEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40));
  new ResizeObserver(follow).observe(list);
  new MutationObserver(follow).observe(list, { childList: true });
  return list;
}
