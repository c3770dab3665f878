// All that the page knows. Modules read `state`, and are told through `on` when a part of it has changed.

/** @import {Board, HostMessage, State, Topic} from "./types.js" */

const GLANCE_MS = 1100;

/** @type {State} */
export const state = {
  connection: "joining",
  closedReason: "",
  awaited: 0,
  room: null,
  chat: [],
  practice: null,
  game: null,
  board: null,
  motions: null,
  prompt: null,
  moves: 0,
  yours: false,
  canSort: false,
  canGoBack: false,
  log: [],
  result: null,
  fault: null,
  replay: null,
  undoWarning: "",
  refusal: null,
  noPick: "",
};

const topics = new EventTarget();

/**
 * @param {Topic} topic
 * @param {() => void} listener
 */
export function on(topic, listener) {
  topics.addEventListener(topic, listener);
}

/**
 * @param {Partial<State>} change
 * @param {...Topic} changed
 */
export function update(change, ...changed) {
  Object.assign(state, change);
  for (const topic of changed) topics.dispatchEvent(new Event(topic));
}

/** @returns {Board | null} the board to draw, which is the replay's while one is open */
export function shownBoard() {
  return state.replay?.board ?? state.board;
}

export function closeReplay() {
  update({ replay: null, motions: null }, "board", "prompt", "replay");
}

/** @type {HostMessage[]} */
const waiting = [];
let isGlancing = false;

/**
 * Messages wait their turn while a passing sight, such as a finished trick, stays in view.
 * @param {HostMessage} message
 */
export function receive(message) {
  waiting.push(message);
  applyWaiting();
}

function applyWaiting() {
  for (let message; !isGlancing && (message = waiting.shift());) {
    apply(message);
    if (message.type === "scene" && message.news?.is_a_glance && !document.hidden) {
      isGlancing = true;
      setTimeout(() => {
        isGlancing = false;
        applyWaiting();
      }, GLANCE_MS);
    }
  }
}

/** @param {HostMessage} message */
function apply(message) {
  switch (message.type) {
    case "room":
      update({ room: message.room, chat: [...state.chat, ...message.chat] }, "room", "chat");
      break;
    case "practice":
      update({ practice: message.percent }, "room");
      break;
    case "game":
      update({ game: message.game, replay: null }, "game", "replay");
      break;
    case "scene": {
      const { board, prompt, moves, yours, news } = message;
      update({ prompt, moves, yours, canSort: message.can_sort, canGoBack: message.can_go_back });
      if (news) {
        state.log.splice(news.log.from, Infinity, ...news.log.lines);
        update({ result: news.result, fault: news.fault });
      }
      if (board) update({ board, motions: news?.motions ?? null }, "board");
      update({}, "prompt");
      if (news) update({}, "log", "result");
      break;
    }
    case "replay":
      update({ replay: message.replay, motions: null }, "board", "prompt", "replay");
      break;
    case "undo_warning":
      update({ undoWarning: message.warning }, "undo_warning");
      break;
    case "refused":
      update({ refusal: message }, "refused");
      break;
    case "no_pick":
      update({ noPick: message.target }, "no_pick");
      break;
    case "done":
      update({ awaited: Math.max(0, state.awaited - 1) }, "done");
      break;
  }
}
