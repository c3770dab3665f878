// What this browser remembers between games. A link is never among it.

/** @typedef {"name" | "theme" | "sound" | "pace" | `guide:${string}`} Key */

/** @type {Map<Key, string>} for a browser that refuses to store anything */
const chosen = new Map();

/** @param {Key} key */
export function preference(key) {
  try {
    return chosen.get(key) ?? localStorage.getItem(`cardlang:${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Key} key
 * @param {string} value
 */
export function remember(key, value) {
  chosen.set(key, value);
  try {
    localStorage.setItem(`cardlang:${key}`, value);
  } catch {
    // It then lasts until the page is left.
  }
}
