// Who is at the table. A host also sees the links, and can hand a seat to a bot.

import { seatClass } from "../common/cards.js";
import { send } from "../common/connection.js";
import { button, refill } from "../common/controls.js";
import { element } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { openSheet } from "../common/sheets.js";
import { on, state } from "../common/store.js";
import { _ } from "../common/words.js";

/** @import {Room, RoomSeat} from "../common/types.js" */

/** Whether this is a table that nobody else can join. */
export function isAlone() {
  return Boolean(state.room?.is_host && !state.room.watch_link);
}

/** @param {string} link */
function linkRow(link) {
  const text = element("code", {}, link);
  const copy = async () => {
    getSelection()?.selectAllChildren(text);
    // A page that is not encrypted has no `navigator.clipboard`.
    const written = navigator.clipboard?.writeText(link).then(() => true);
    if ((await written?.catch(() => false)) || document.execCommand("copy")) notify(_("Copied."));
  };
  return element("div", { class: "person-link" }, text, button(_("Copy the link"), copy));
}

/**
 * @param {Room} room
 * @param {RoomSeat} seat
 * @param {number} number
 */
function seatRow(room, seat, number) {
  const label = seat.has_stand_in ? _("Give the seat back") : _("Hand the seat to a bot");
  const hand = () => send({ type: "stand_in", seat: number, on: !seat.has_stand_in });
  const name = number === room.seat ? _("{name} (you)", { name: seat.name }) : seat.name;
  return element(
    "li",
    { class: seatClass(number), "data-present": seat.is_here || seat.is_bot },
    element("span", { class: "person-number", "aria-hidden": "true" }, number + 1),
    element("span", { class: "person" }, element("bdi", { class: "name" }, name), element("small", {}, seat.status)),
    room.is_host && room.has_begun && !seat.is_bot && button(label, hand),
    seat.link && !seat.is_here ? linkRow(seat.link) : null,
  );
}

/** @param {Room} room */
export function peopleList(room) {
  const onlookers = element(
    "li",
    { "data-present": room.watchers > 0 },
    element("span", { class: "person" }, _("{what}: {which}", { what: _("Onlookers"), which: room.watchers })),
    room.watch_link ? linkRow(room.watch_link) : null,
  );
  const seats = room.seats.map((seat, number) => seatRow(room, seat, number));
  return [
    element("ul", { class: "people" }, seats, room.watchers || room.watch_link ? onlookers : null),
    room.reach ? element("p", { class: "quiet" }, room.reach) : null,
  ];
}

const inSheet = element("div");

export function openPeople() {
  openSheet("people", _("Who is here"), inSheet);
  draw();
}

function draw() {
  if (state.room && inSheet.isConnected) refill(inSheet, peopleList(state.room));
}

on("room", draw);
