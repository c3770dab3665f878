// Chooses the sizes of the cards: the largest with which the hand, and then the board, need no scrolling.

import { lookOf } from "../common/cards.js";
import { isPipCard } from "../common/faces.js";
import { region } from "../common/dom.js";

const SMALLEST = 44;
const GAP = 4;
const STEP = 4;
/** From these widths, a card shows its title and prices, and its text. */
const WIDTH_FOR_TITLES = 54;
const WIDTH_FOR_TEXTS = 84;
/** A text and a footer of more characters than these need a wider card. */
const SHORT_TEXT = 48;
const WIDTH_FOR_LONG_TEXTS = 108;
/** The board grows only by this factor or more, so that it does not change size with every move. */
const LEAST_GROWTH = 1.2;

const [table, board, hand, prompt] = ["table", "board", "hand", "prompt"].map(region);
const sideways = matchMedia("(orientation: landscape) and (max-height: 540px)");
let last = { room: "", size: 0, contents: "" };

/**
 * Leaves the largest size that fits applied, or else the smallest.
 * @param {number} most
 * @param {(size: number) => boolean} tryOut applies a size, and says whether it fits
 */
function largest(most, tryOut) {
  if (tryOut(most)) return most;
  let [low, high] = [0, Math.ceil((most - SMALLEST) / STEP) - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (tryOut(SMALLEST + middle * STEP)) low = middle;
    else high = middle - 1;
  }
  tryOut(SMALLEST + low * STEP);
  return SMALLEST + low * STEP;
}

/** @param {boolean} isCrowded whether the board is short of room */
function fitHand(isCrowded) {
  const own = hand.firstElementChild;
  if (!(own instanceof HTMLElement)) return;
  const held = own.querySelector(".held");
  const cards = [...(held?.querySelectorAll(".slot > .spot") ?? [])];
  const looks = cards.flatMap((card) => lookOf(Number(card.getAttribute("data-face") ?? NaN)) ?? []);
  const hasTexts = looks.some((look) => look.text);
  const hasLongTexts = !isCrowded && looks.some((look) => look.text && (look.text + look.footer).length > SHORT_TEXT);
  const forTexts = hasLongTexts ? WIDTH_FOR_LONG_TEXTS : WIDTH_FOR_TEXTS;
  const wanted = hasTexts ? forTexts : looks.every(isPipCard) ? SMALLEST : WIDTH_FOR_TITLES;
  const free = table.clientHeight - prompt.offsetHeight;
  const height = sideways.matches
    ? free
    : free * (table.clientWidth > free ? 0.33 : hasTexts && !isCrowded ? 0.58 : 0.46);
  const roomy = Math.max(hasTexts ? 124 : 84, Math.min(132, table.clientHeight / 7.5, table.clientWidth / 4.4));
  const most = isCrowded ? Math.max(wanted, WIDTH_FOR_TITLES + STEP) : Math.round(roomy);
  const { scrollTop } = hand;
  largest(most, (size) => {
    hand.style.setProperty("--size", `${size}px`);
    // The cards lie in as few rows as leave them readable, and the rows are equally long.
    const room = (held?.clientWidth ?? 0) + GAP;
    const rows = Math.ceil(cards.length / Math.max(1, Math.floor(room / (Math.min(wanted, size) + GAP))));
    const across = Math.ceil(cards.length / rows) || 1;
    hand.style.setProperty("--held-width", `${Math.max(SMALLEST, Math.min(size, Math.floor(room / across) - GAP))}px`);
    hand.style.setProperty("--held-across", String(across));
    return own.offsetHeight <= height;
  });
  hand.scrollTop = scrollTop;
}

/** @param {number} size */
function tryBoard(size) {
  board.style.setProperty("--size", `${size}px`);
  return board.scrollHeight <= board.clientHeight && board.scrollWidth <= board.clientWidth;
}

function fitBoard() {
  const seats = board.querySelector(".seats");
  const [{ scrollTop }, scrollLeft] = [board, seats?.scrollLeft ?? 0];
  const count = seats?.childElementCount ?? 0;
  const mostAcross = Math.max(1, Math.floor(board.clientWidth / (board.clientWidth < 600 ? 118 : 145)));
  board.style.setProperty("--seats-across", String(Math.ceil(count / Math.ceil(count / mostAcross)) || 1));
  const isForAll = table.hasAttribute("data-onlooker");
  const most = Math.round(Math.max(SMALLEST, Math.min(isForAll ? 220 : 124, board.clientWidth / 4.6)));
  const room = `${table.clientWidth} ${table.clientHeight} ${isForAll}`;

  board.removeAttribute("data-swipe");
  // Seats that would squeeze the shared cards lie in one row, which is swiped.
  board.toggleAttribute("data-swipe", count > 1 && !isForAll && !tryBoard(WIDTH_FOR_TITLES));
  let size = largest(most, tryBoard);
  if (room === last.room && size > last.size && size < last.size * LEAST_GROWTH && last.size >= WIDTH_FOR_TITLES) {
    tryBoard((size = last.size));
  }
  last = { ...last, room, size };
  board.scrollTop = scrollTop;
  if (seats) seats.scrollLeft = scrollLeft;
  return size;
}

/** Arrows say on which side there are more seats. */
function pointToSeats() {
  const { scrollLeft = 0, scrollWidth = 0, clientWidth = 0 } = board.querySelector(".seats") ?? {};
  board.toggleAttribute("data-seats-before", scrollLeft > 2 * STEP);
  board.toggleAttribute("data-seats-after", scrollWidth - clientWidth - scrollLeft > 2 * STEP);
}

board.addEventListener("scroll", pointToSeats, { capture: true, passive: true });

/** A rule that is cut off between two lines must not look complete. */
function markCutTexts() {
  const texts = [...table.querySelectorAll(".card-text")];
  const isCut = texts.map((text) => text.scrollHeight > text.clientHeight + STEP);
  texts.forEach((text, n) => text.toggleAttribute("data-cut", isCut[n]));
}

export function fit() {
  if (!table.clientHeight) return;
  chooseSizes();
  markCutTexts();
}

function chooseSizes() {
  const sizes = [table.clientWidth, table.clientHeight, prompt.offsetHeight, hand.scrollHeight, board.scrollHeight];
  const contents = [...sizes, board.textContent, hand.textContent, table.querySelectorAll("button").length].join();
  if (contents === last.contents) return;
  last.contents = contents;
  fitHand(false);
  // A player who holds no cards has more need of the texts on the shared ones than of their own.
  const isToBeRead = !hand.querySelector(".held .card") && board.querySelector(".shared [data-texts]");
  const smallest = isToBeRead ? WIDTH_FOR_TEXTS - 1 : WIDTH_FOR_TITLES;
  if (fitBoard() <= smallest && !sideways.matches) {
    fitHand(true);
    fitBoard();
  }
  pointToSeats();
}
