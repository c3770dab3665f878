// All before the game: the question of a name, and the waiting room.

import { chatPanel } from "./chat.js";
import { join, send } from "../common/connection.js";
import { button, lineForm, refill } from "../common/controls.js";
import { element, fill, region } from "../common/dom.js";
import { notify } from "../common/notices.js";
import { peopleList } from "./people.js";
import { preference, remember } from "../common/preferences.js";
import { closeSheet, openSheet } from "../common/sheets.js";
import { on, state } from "../common/store.js";
import { _, start } from "../common/words.js";

const LONGEST_NAME = 20;

const lobby = region("lobby");
const people = element("div");
const actions = element("div", { class: "lobby-actions" });
const practice = element("progress", { max: 100 });
const practising = element("label", { class: "practice" }, _("The bots are practising"), practice);
const waitingRoom = [
  element("section", { class: "lobby-panel" }, element("h2", {}, _("Who is here")), people, practising, actions),
  element("section", { class: "lobby-panel" }, element("h2", {}, _("Chat")), chatPanel()),
];
let drawnRoom = state.room;
let wantedName = "";

/**
 * @param {string} name to start from
 * @param {string} label of the button
 * @param {(name: string) => unknown} take
 */
function nameForm(name, label, take) {
  const hints = { autocomplete: "nickname", autocapitalize: "words", enterkeyhint: "go", spellcheck: "false" };
  const input = element("input", { "aria-label": _("Your name"), value: name, maxlength: LONGEST_NAME, ...hints });
  return lineForm(input, label, (text) => {
    if (text) remember("name", text);
    take(text);
  });
}

/** The name goes with the request to join, since the game may begin as soon as the last guest has come. */
function askForAName() {
  const form = nameForm(preference("name"), _("Join"), takeTheSeat);
  form.id = "join";
  const backs = element("div", { class: "welcome-cards" }, element("i"), element("i"), element("i"));
  const question = element("p", {}, _("What is your name?"));
  fill(
    lobby,
    element("section", { class: "lobby-panel welcome" }, backs, element("h2", {}, start.title), question, form),
  );
  form.querySelector("input")?.focus();
}

/** @param {string} name */
function takeTheSeat(name) {
  wantedName = name;
  fill(lobby, element("p", { class: "welcome", role: "status" }, _("Joining the table…")));
  join(name);
}

/** @param {string} name */
function openRenaming(name) {
  const form = nameForm(name, _("Change"), (text) => send({ type: "name", name: text }) && closeSheet("name"));
  openSheet("name", _("Your name"), form);
  form.querySelector("input")?.select();
}

function draw() {
  const { room } = state;
  if (!room) return;
  const name = room.seat === null ? null : room.seats[room.seat].name;
  if (wantedName && name !== null && name !== wantedName) {
    // The host drops a name that it cannot take without a word. Asked again, it says why.
    if (room.has_begun) notify(_("That name could not be used, so you play as {name}.", { name }));
    else send({ type: "name", name: wantedName });
  }
  wantedName = "";
  if (state.game || room.has_begun) return;
  if (!people.isConnected) fill(lobby, waitingRoom);
  practising.hidden = state.practice === null || state.practice >= 100;
  practice.value = state.practice ?? 0;
  if (room === drawnRoom) return;
  drawnRoom = room;
  const isFull = room.seats.every((seat) => seat.is_here || seat.is_bot);
  const forHost = isFull ? "" : _("Bots fill the empty seats.");
  refill(people, peopleList(room));
  refill(
    actions,
    element("p", { class: "quiet" }, room.is_host ? forHost : _("Waiting for the game to begin…")),
    name !== null && button(_("Change your name"), () => openRenaming(name)),
    room.is_host && button(_("Start the game"), () => send({ type: "begin" }), "primary"),
  );
}

on("room", draw);
on("game", () => {
  closeSheet("name");
  fill(lobby);
  lobby.hidden = true;
  region("table").hidden = false;
});

lobby.hidden = false;
if (start.asks_for_a_name) askForAName();
else takeTheSeat("");
