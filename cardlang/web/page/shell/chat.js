// The chat, in the waiting room, beside the table and in a sheet.

import { seatClass } from "../common/cards.js";
import { send } from "../common/connection.js";
import { feed, lineForm } from "../common/controls.js";
import { element } from "../common/dom.js";
import { announce, notify } from "../common/notices.js";
import { openSheet } from "../common/sheets.js";
import { on, state } from "../common/store.js";
import { _ } from "../common/words.js";

/** @import {ChatMessage} from "../common/types.js" */

const LONGEST_MESSAGE = 200;
// On joining, the host sends what was said before. That is not news.
const HISTORY_MS = 1000;

/** @type {HTMLElement[]} */
const lists = [];
/** @type {ChatMessage[]} */
let seen = [];
let unread = 0;
let joinedAt = 0;
/** @type {string[]} what was said before the line was lost, and has yet to come again */
let known = [];

/** @param {ChatMessage} message */
function words({ name, seat, text }) {
  if (name === null) return [element("span", { class: "quiet" }, text)];
  const speaker = element("bdi", { class: seat === null ? "name" : `name ${seatClass(seat)}` }, name);
  return [speaker, _(": "), element("bdi", {}, text)];
}

/** @param {ChatMessage} message */
function isOwn({ seat, name }) {
  return name !== null && seat !== null && seat === state.room?.seat;
}

export function chatPanel() {
  const list = feed(_("Chat"));
  const label = _("Say to everyone");
  const limits = { maxlength: LONGEST_MESSAGE, autocomplete: "off", enterkeyhint: "send" };
  const input = element("input", { "aria-label": label, placeholder: label, ...limits });
  let sent = "";
  const form = lineForm(input, _("Send"), (text) => {
    if (!text) return;
    if (send({ type: "say", text })) [sent, input.value] = [text, ""];
    else notify(state.closedReason || _("The connection is lost. Trying again…"));
    input.focus();
  });
  on("refused", () => state.refusal?.request === "say" && (input.value ||= sent));
  on("done", () => state.awaited || (sent = ""));
  new ResizeObserver(() => list.offsetParent && setUnread(0)).observe(list);
  lists.push(list);
  return element("div", { class: "chat" }, list, form);
}

const inSheet = chatPanel();

export const unreadBadge = element("span", { class: "unread", id: "unread", hidden: true });

/** @param {number} count */
function setUnread(count) {
  unread = count;
  unreadBadge.hidden = !count;
  unreadBadge.textContent = count ? String(count) : "";
}

export function openChat() {
  openSheet("chat", _("Chat"), inSheet);
  inSheet.firstElementChild?.scrollTo(0, inSheet.firstElementChild.scrollHeight);
  // On a phone, the keyboard would cover what there is to read.
  if (matchMedia("(hover: hover)").matches) inSheet.querySelector("input")?.focus();
}

/** @param {ChatMessage} message */
function tell(message) {
  const isInView = lists.some((list) => list.offsetParent);
  const place = known.indexOf(JSON.stringify(message));
  if (place >= 0) known.splice(place, 1);
  if (place >= 0 || isOwn(message)) return;
  if (message.name !== null && !isInView) setUnread(unread + 1);
  if (Date.now() - joinedAt < HISTORY_MS) return;
  if (isInView) announce(element("p", {}, words(message)).textContent ?? "");
  else if (!state.result || message.name !== null) notify(words(message));
}

on("connection", () => {
  if (state.connection !== "open") return;
  joinedAt = Date.now();
  known = [...known, ...seen.filter(({ name }) => name !== null).map((message) => JSON.stringify(message))];
  seen = [];
  for (const list of lists) list.replaceChildren();
});

on("chat", () => {
  for (const message of state.chat.slice(seen.length)) {
    const kind = message.name === null ? "news" : isOwn(message) ? "own" : "other";
    for (const list of lists) list.append(element("p", { "data-from": kind }, words(message)));
    tell(message);
  }
  seen = state.chat;
});
