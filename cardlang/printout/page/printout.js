// Lays out the printout: the pages of rules, and then each sheet of cards, followed by its backs.

import { element, region } from "../../web/page/common/dom.js";
import { drawBack, drawFace } from "../../web/page/common/faces.js";
import { paginate } from "./paginate.js";
import { shrinkToFit } from "./shrink.js";

/**
 * @import {DrawnLook} from "../../web/page/common/types.js"
 * @typedef {object} Deck
 * @property {(DrawnLook & {picture: number})[]} faces each with an index in `pictures`
 * @property {string[]} pictures data URLs, of which one may be empty
 * @property {{ink: string | null, icon: string, label: string} | null} back
 */

const ACROSS = 3;
const PER_SHEET = 9;

/** @type {Deck} */
const deck = JSON.parse(region("deck").textContent ?? "");
const pages = region("pages");

/**
 * @param {string} kind
 * @param {HTMLElement | null} content
 */
function addPage(kind, content) {
  return pages.appendChild(element("section", { class: `page ${kind}` }, content));
}

function layOutRules() {
  const blocks = [...region("rules").children];
  region("rules").remove();
  paginate(blocks, () => {
    const columns = element("div", { class: "rules" });
    addPage("of-rules", columns);
    return columns;
  });
}

/** Draws each face once, and notes those whose text is cut off. */
function drawFaces() {
  const trial = element("div", { class: "cards" });
  const page = addPage("of-faces", trial);
  const faces = deck.faces.map((look) => {
    const src = deck.pictures[look.picture];
    const card = drawFace(look, src ? element("img", { class: "card-picture", src, alt: "" }) : null);
    trial.replaceChildren(card);
    card.classList.toggle("too-full", !shrinkToFit(card));
    return card;
  });
  page.remove();
  const names = deck.faces.filter((_look, n) => faces[n].matches(".too-full")).map((look) => look.label);
  region("too-full-names").textContent = names.join(", ");
  region("too-full").hidden = !names.length;
  return faces;
}

/**
 * The lines to cut along are marked beyond the cards, and crossed at each corner.
 * @param {number} cards
 */
function cutMarks(cards) {
  const [columns, rows] = [Math.min(cards, ACROSS), Math.ceil(cards / ACROSS)];
  return Array.from({ length: (columns + 1) * (rows + 1) }, (_nothing, n) => {
    const [column, row] = [n % (columns + 1), Math.floor(n / (columns + 1))];
    const edges = {
      "data-top": !row,
      "data-bottom": row === rows,
      "data-left": !column,
      "data-right": column === columns,
    };
    return element("span", { class: "cut-mark", "--column": column, "--row": row, ...edges });
  });
}

function layOutCards() {
  const { back } = deck;
  const cards = drawFaces().flatMap((face, n) =>
    Array.from({ length: deck.faces[n].copies }, () => face.cloneNode(true)),
  );
  if (back && cards.length && pages.childElementCount % 2) addPage("blank", null);
  for (let first = 0; first < cards.length; first += PER_SHEET) {
    const sheet = cards.slice(first, first + PER_SHEET);
    addPage("of-faces", element("div", { class: "cards" }, sheet, cutMarks(sheet.length)));
    if (back)
      addPage(
        "of-backs",
        element(
          "div",
          { class: "cards" },
          sheet.map(() => drawBack(back, back.label)),
        ),
      );
  }
}

region("print").addEventListener("click", () => print());
layOutRules();
layOutCards();
