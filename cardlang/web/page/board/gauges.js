// Draws the numbers on the board: gauges, figures and tracks.

import { cardChip, lookOf } from "../common/cards.js";
import { safeInk } from "../common/faces.js";
import { element } from "../common/dom.js";
import { _ } from "../common/words.js";

/** @import {Area, Face, Figure, Gauge} from "../common/types.js" */

const MOST_CELLS = 12;

/**
 * @param {number} value
 * @param {number} limit
 * @param {string | null} [ink]
 */
function meter(value, limit, ink) {
  return element("span", {
    class: "meter",
    "--filled": Math.max(0, Math.min(1, value / (limit || 1))),
    "--cells": limit > 0 && limit <= MOST_CELLS ? limit : 1,
    "--meter-ink": safeInk(ink),
  });
}

/**
 * @param {Gauge} gauge
 * @param {boolean} isDetailed whether to say what happens at the limit, and to show each tally
 */
export function gaugeView(gauge, isDetailed) {
  const { limit } = gauge;
  const begun = gauge.tallies.filter(({ value }) => value > 0).map(({ label, value }) => `${label}\u00a0${value}`);
  const tallies = gauge.tallies.map(({ label, value, ink }) =>
    element(
      "span",
      { class: "tally" },
      element("span", {}, label),
      limit !== null && meter(value, limit, ink),
      element("b", {}, value),
    ),
  );
  return element(
    "span",
    { class: "gauge", "data-loss": gauge.is_loss, "data-critical": gauge.is_critical },
    element("span", { class: "gauge-label" }, gauge.is_critical && "⚠ ", gauge.label),
    " ",
    element("b", {}, gauge.text),
    limit !== null && meter(gauge.value, limit, gauge.ink),
    isDetailed && [element("span", { class: "gauge-description" }, gauge.description), ...tallies],
    !isDetailed && begun.length > 1 && element("span", { class: "gauge-summary" }, begun.join(" · ")),
  );
}

/**
 * The sets of cards that a figure consists of. A face is sent as a number, so only the text tells the two apart.
 * @param {Figure} figure
 * @returns {Face[][]}
 */
function cardSets({ value, text }) {
  if (!Array.isArray(value) || !value.length) return [];
  const sets = value.every(Array.isArray) ? value : [value];
  const isFace = (/** @type {unknown} */ item) => {
    const look = typeof item === "number" && lookOf(item);
    return look && text.includes(look.label);
  };
  return sets.flat().every(isFace) ? sets : [];
}

/** @param {Face} face */
function shortChip(face) {
  const look = lookOf(face);
  return cardChip(face, look?.corner && look.icon ? look.corner + look.icon : undefined);
}

/** @param {Figure} figure */
export function figureView(figure) {
  const { label, limit, text } = figure;
  if (limit === undefined) {
    const sets = cardSets(figure).map((set) => element("span", { class: "card-set" }, set.map(shortChip)));
    if (!sets.length) return stat(label, text);
    return element("span", { class: "stat sets", role: "img", "aria-label": `${label} ${text}` }, label, sets);
  }
  const value = Number(figure.value);
  return element(
    "span",
    { class: "figure", title: `${label} ${_("{value} of {limit}", { value, limit })}` },
    stat(label, `${value}/${limit}`),
    meter(value, limit),
  );
}

/**
 * A value after its label.
 * @param {string} label
 * @param {string} text
 * @param {Record<string, string | boolean>} [attributes]
 */
export function stat(label, text, attributes = {}) {
  return element("span", { class: "stat", ...attributes }, element("span", {}, label), " ", element("b", {}, text));
}

/** @param {Area} area */
export function statsOf(area) {
  const tracks = area.tracks.filter((track) => !track.is_blank);
  return [
    ...tracks.map((track) => stat(track.label, track.flag ? "✓" : track.text, { "data-new": track.is_new })),
    ...area.figures.map(figureView),
  ];
}
