// Makes the type on a card smaller until all of it fits.

const SMALLEST_PX = 8; // 6 points
const SMALLEST_SCALE = 0.5;
const STEP = 0.04;

/**
 * @param {HTMLElement} card which must be on the page, to be measured
 * @returns {boolean} whether it fits
 */
export function shrinkToFit(card) {
  if (card.matches(".card-french")) return true;
  const paper = /** @type {HTMLElement} */ (card.firstElementChild);
  const parts = /** @type {HTMLElement[]} */ ([...paper.querySelectorAll(":scope > span")]);
  const isTooWide = (/** @type {HTMLElement} */ part) => part.scrollWidth > part.clientWidth + 1;
  const isTooTall = () => {
    const bottom = paper.getBoundingClientRect().bottom - parseFloat(getComputedStyle(paper).paddingBottom);
    return parts.some((part) => part.getBoundingClientRect().bottom > bottom + 0.5);
  };
  for (const part of parts) shrinkWhile([part], () => isTooWide(part), 0);
  shrinkWhile(parts, isTooTall, SMALLEST_SCALE);
  return !isTooTall() && !parts.some(isTooWide);
}

/**
 * The parts shrink together, so that a title stays larger than its text.
 * @param {HTMLElement[]} parts
 * @param {() => boolean} isTooLarge
 * @param {number} smallestScale
 */
function shrinkWhile(parts, isTooLarge, smallestScale) {
  const sizes = parts.map((part) => parseFloat(getComputedStyle(part).fontSize));
  for (let scale = 1; scale > smallestScale && isTooLarge();) {
    scale -= STEP;
    parts.forEach((part, n) => (part.style.fontSize = `${Math.max(SMALLEST_PX, sizes[n] * scale)}px`));
  }
}
