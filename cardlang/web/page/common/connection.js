// The WebSocket to the host. It notices a dead line, and comes back by itself.

import { receive, state, update } from "./store.js";

/** @import {HostMessage, Request} from "./types.js" */

// The host sends something every two seconds.
const LONGEST_SILENCE_MS = 7000;
const RETRY_MS = 1000;
const ONLOOKER_RETRY_MS = 10000;

export const base = location.origin + location.pathname.replace(/\/$/, "");
const visit = crypto.getRandomValues(new Uint32Array(2)).join("");

/** @type {WebSocket | null} */
let socket = null;
let ownName = "";
let hasJoined = false;
let heardAt = 0;

/**
 * Takes the seat, from any other device that has it.
 * @param {string} name is used if the game has not begun
 */
export function join(name) {
  ownName = name;
  hasJoined = false;
  update({ connection: "joining", closedReason: "" }, "connection");
  connect();
}

export function joinAgain() {
  join(hasJoined ? "" : ownName);
}

/**
 * A request is never sent twice, so no move is made twice. The host follows its answer with `done`.
 * @param {Request} request
 * @returns {boolean} whether it could be sent
 */
export function send(request) {
  if (state.connection !== "open" || !socket) return false;
  socket.send(JSON.stringify(request));
  state.awaited += 1;
  return true;
}

function connect() {
  drop();
  const opened = new WebSocket(`${base.replace(/^http/, "ws")}/screen`);
  socket = opened;
  heardAt = Date.now();
  opened.onopen = () => {
    const language = document.documentElement.lang;
    opened.send(JSON.stringify({ type: "hello", visit, again: hasJoined, language, name: hasJoined ? "" : ownName }));
  };
  opened.onmessage = (event) => hear(JSON.parse(event.data));
  opened.onclose = lose;
}

/** @param {HostMessage} message */
function hear(message) {
  heardAt = Date.now();
  if (message.type === "closed") {
    drop();
    update({ connection: "closed", closedReason: message.reason }, "connection");
    // An onlooker takes nobody's seat, and may be a television that nobody can tap.
    if (state.room?.seat === null) setTimeout(retryAsOnlooker, ONLOOKER_RETRY_MS);
  } else if (message.type !== "heartbeat") {
    if (state.connection !== "open") {
      hasJoined = true;
      // The host sends the whole chat again.
      update({ connection: "open", chat: [], awaited: 0 }, "connection");
    }
    receive(message);
  }
}

function retryAsOnlooker() {
  if (state.connection === "closed" && !state.result) lose();
}

function drop() {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function lose() {
  drop();
  if (state.connection !== "lost") update({ connection: "lost" }, "connection");
  setTimeout(() => state.connection === "lost" && !socket && connect(), RETRY_MS);
}

function checkSilence() {
  if (socket && Date.now() - heardAt > LONGEST_SILENCE_MS) lose();
}

setInterval(checkSilence, 1000);
// A locked phone stops its timers.
document.addEventListener("visibilitychange", checkSilence);
