// A strip under the bar for what keeps the game from going on, such as a lost line. Also shows refusals.

import { joinAgain, send } from "../common/connection.js";
import { button } from "../common/controls.js";
import { element, fill, region } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { closeAllSheets } from "../common/sheets.js";
import { on, state } from "../common/store.js";
import { _ } from "../common/words.js";

/** @typedef {{text: string, isTrouble?: boolean, action?: [label: string, act: () => unknown]}} Status */

const SHOWN_BY_THE_PROMPT = ["pick", "back", "number", "step"];

const strip = element("div", { id: "status", role: "status" });
let drawn = "";

/** @returns {Status | null} */
function ofConnection() {
  if (state.connection === "lost") return { text: _("The connection is lost. Trying again…"), isTrouble: true };
  if (state.connection === "joining") return state.room && { text: _("Joining the table…") };
  return { text: state.closedReason, isTrouble: true, action: [_("Join again"), joinAgain] };
}

/** @returns {Status | null} */
function ofSeats() {
  const { room, board } = state;
  if (!room || !board) return null;
  for (const [seat, { name, is_bot, is_here, has_stand_in }] of room.seats.entries()) {
    /** @type {Status["action"]} */
    const hand = [
      has_stand_in ? _("Give the seat back") : _("Hand the seat to a bot"),
      () => send({ type: "stand_in", seat, on: !has_stand_in }),
    ];
    const action = room.is_host ? hand : undefined;
    if (has_stand_in && seat === room.seat) {
      return {
        text: action ? _("A bot plays your seat.") : _("A bot plays your seat, until the host gives it back."),
        action,
      };
    }
    if (has_stand_in && is_here && action) return { text: _("{name} is here.", { name }), action };
    if (board.seats[seat].is_to_move && !(is_here || is_bot || has_stand_in)) {
      return { text: _("{name} is not here.", { name }), action };
    }
  }
  return null;
}

function draw() {
  // A finished game needs no host.
  const status = state.result ? null : state.connection === "open" ? ofSeats() : ofConnection();
  if (JSON.stringify(status) === drawn) return;
  drawn = JSON.stringify(status);
  strip.classList.toggle("is-trouble", Boolean(status?.isTrouble));
  fill(strip, status && [element("p", {}, status.text), status.action && button(...status.action)]);
  if (status && state.connection === "closed") closeAllSheets();
}

region("bar").after(strip);
for (const topic of /** @type {const} */ (["connection", "room", "result"])) on(topic, draw);
on(
  "refused",
  () => state.refusal && !SHOWN_BY_THE_PROMPT.includes(state.refusal.request) && notify(state.refusal.reason),
);
