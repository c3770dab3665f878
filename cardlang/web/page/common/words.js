// The page's own texts, in the reader's language. The host finds them in the scripts, so each must be a literal.

/** @type {{words: Record<string, string>, title: string, asks_for_a_name: boolean}} */
export const start = JSON.parse(document.getElementById("start")?.textContent ?? "{}");

/**
 * Translates a text, and fills its placeholders.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function _(text, values = {}) {
  return (start.words[text] ?? text).replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
