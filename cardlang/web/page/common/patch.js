// Redraws in place, so that what has not changed keeps its focus, its scrolling and the finger that is on it.

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  return [node.nodeName, node.classList[0], node.dataset.target, node.dataset.offer].join();
}

/**
 * Makes the children of `shown` like those of `wanted`, which is used up. Listeners are not carried over.
 * @param {Element} shown
 * @param {Element} wanted
 */
export function patch(shown, wanted) {
  const unused = [...shown.childNodes];
  const children = [...wanted.childNodes].map((child) => {
    const index = unused.findIndex((old) => keyOf(old) === keyOf(child));
    if (index < 0) return child;
    const [old] = unused.splice(index, 1);
    if (old.isEqualNode(child)) return old;
    if (!(old instanceof HTMLElement && child instanceof HTMLElement)) return child;
    copyAttributes(old, child);
    patch(old, child);
    return old;
  });
  for (const old of [...shown.childNodes]) if (!children.includes(old)) old.remove();
  children.forEach((child, index) => {
    if (shown.childNodes[index] !== child) shown.insertBefore(child, shown.childNodes[index] ?? null);
  });
}

/**
 * @param {HTMLElement} shown
 * @param {HTMLElement} wanted
 */
function copyAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    // The content security policy forbids setting the attribute `style`.
    if (name === "style") shown.style.cssText = value;
    else if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}
