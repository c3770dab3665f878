// Shows what a move has changed: cards that travel, numbers that rise or fall, and banners.

import { cardPicture, sentence } from "../common/cards.js";
import { element, region } from "../common/dom.js";

/** @import {Motions, Part, Target} from "../common/types.js" */

const FLIGHT_MS = 420;
const ALL_DEPARTURES_MS = 360;
const COUNT_MS = 1500;
const BANNER_MS = 2600;
const MOST_BANNERS = 3;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const banners = element("div", { class: "banners" });
// The log says all of this to a screen reader.
const layer = element("div", { class: "motion", "aria-hidden": "true" }, banners);
document.body.append(layer);

/**
 * The first of these targets that the board shows.
 * @param {Target[]} targets
 */
function find(targets) {
  for (const target of targets) {
    const place = region("table").querySelector(`[data-place="${CSS.escape(target)}"]`);
    if (!place) continue;
    const shown = target.startsWith("seat:") ? null : place.querySelector(".card, .vacancy");
    const box = (shown ?? place).getBoundingClientRect();
    const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    if (box.width) return { ...middle, width: shown ? box.width : 28, card: target.startsWith("card:") ? shown : null };
  }
  return null;
}

/**
 * Where each card sets out. This must be asked before the board is redrawn.
 * @param {Motions | null} motions
 */
export function originsOf(motions) {
  return reducedMotion.matches ? [] : (motions?.flights.map((flight) => find(flight.origin)) ?? []);
}

/**
 * @param {Element} parent
 * @param {HTMLElement} shown is removed when its animation is over
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function play(parent, shown, frames, timing) {
  parent.append(shown);
  shown.animate(frames, timing).onfinish = () => shown.remove();
}

/**
 * @param {Motions} motions
 * @param {ReturnType<typeof originsOf>} origins
 */
export function animate(motions, origins) {
  if (reducedMotion.matches || document.hidden) return;
  motions.flights.forEach(({ face, destination }, index) => {
    const [from, to] = [origins[index], find(destination)];
    if (!from || !to) return;
    const width = Math.max(from.width, to.width, 44);
    /** @param {typeof to} end */
    const at = (end) => ({ translate: `${end.x}px ${end.y}px`, scale: end.width / width, opacity: 1 });
    const delay = index * Math.min(90, ALL_DEPARTURES_MS / motions.flights.length);
    const flight = element("div", { class: "flight", "--card-width": `${width}px` }, cardPicture(face));
    play(layer, flight, [at(from), at(to)], { duration: FLIGHT_MS, delay, easing: "cubic-bezier(.3, 0, .2, 1)" });
    // A card that joins a stack would leave a hole if the stack's top were hidden.
    if (!to.card?.closest(".stack[data-deep]")) to.card?.animate({ opacity: [0, 0] }, FLIGHT_MS + delay);
  });
  motions.counts.forEach(showCount);
  motions.banners.forEach(showBanner);
}

/**
 * @param {Motions["counts"][number]} count
 * @param {number} index
 */
function showCount({ seat, before, after }, index) {
  const holder = region("table").querySelector(seat === null ? ".status" : `[data-place="seat:${seat}"]`);
  const values = [...(holder?.querySelectorAll(".stat > b") ?? [])].filter((one) => one.textContent === String(after));
  const value = values.find((one) => one.closest("[data-new]")) ?? values[0];
  if (!value) return;
  const { right, top } = value.getBoundingClientRect();
  const change = element("div", { class: "change" }, after > before ? `+${after - before}` : `−${before - after}`);
  const frames = [0, 1, 1, 0].map((opacity, step) => ({ opacity, translate: `${right}px ${top - 6 * step}px` }));
  play(layer, change, frames, { duration: COUNT_MS, delay: index * 60 });
}

/** @param {Part[]} parts */
function showBanner(parts) {
  const { left, top, width } = region("board").getBoundingClientRect();
  for (const [name, pixels] of Object.entries({ left, top, width })) banners.style.setProperty(name, `${pixels}px`);
  if (banners.childElementCount >= MOST_BANNERS) banners.firstElementChild?.remove();
  const frames = [{ opacity: 0, scale: 0.9 }, { opacity: 1, scale: 1, offset: 0.07 }, { opacity: 1, offset: 0.9 }, {}];
  play(banners, element("div", { class: "banner" }, sentence(parts)), frames, { duration: BANNER_MS });
}
