// Builds elements. Every text goes in as a text node, so nothing from a game or a player is ever read as markup.

/** @import {Part} from "./types.js" */
/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * An attribute whose name starts with `--` is a custom property, and one that starts with `on` is a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined || value === false) continue;
    else if (name.startsWith("--")) made.style.setProperty(name, String(value));
    else made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, ...children);
  return made;
}

/**
 * Replaces the children of an element.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const kept = children.flat().filter((child) => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/** @param {string} id of an element that `page.html` has */
export function region(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Part[]} parts */
export function textOf(parts) {
  return parts.map((part) => part.text).join("");
}
