// Breaks the rule sheet into pages. A browser would do so too, but would not tell how many there are, and the backs
// line up only if an even number of pages comes before the cards.

/**
 * @param {Element[]} blocks
 * @param {() => HTMLElement} newPage gives an empty element that is in the document, with columns of a fixed height
 */
export function paginate(blocks, newPage) {
  let page = newPage();
  /** @type {Element[]} The lists, items and tables that are being filled, outermost first. */
  let open = [];
  const isOverfull = () => page.scrollWidth > page.clientWidth + 1;
  const innermost = () => open.at(-1) ?? page;

  function turnPage() {
    const continued = open.map((one) => /** @type {Element} */ (one.cloneNode()));
    open.forEach((one, depth) => {
      if (one instanceof HTMLTableElement && one.tHead) continued[depth].append(one.tHead.cloneNode(true));
    });
    for (const [depth, one] of [...open.entries()].reverse()) {
      if (one.querySelector(":scope > :not(thead)")) continued[depth].classList.add("continued");
      else one.remove();
    }
    const heading = page.querySelector(":scope > :is(h2, h3):last-child");
    page = newPage();
    if (heading) page.append(heading);
    open = [];
    for (const one of continued) open.push(innermost().appendChild(one));
  }

  /** @param {Element} block */
  function place(block) {
    innermost().append(block);
    if (!isOverfull() || block.matches("thead")) return;
    if (block.matches("ul, ol, li, table, tbody")) {
      const children = [...block.children];
      block.replaceChildren();
      open.push(block);
      children.forEach(place);
      open.pop();
    } else {
      block.remove();
      turnPage();
      innermost().append(block);
    }
  }

  blocks.forEach(place);
}
