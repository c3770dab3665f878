// The bar above the table, and the column beside it on a wide screen.

import { chatPanel, openChat, unreadBadge } from "./chat.js";
import { seatClass } from "../common/cards.js";
import { send } from "../common/connection.js";
import { iconButton } from "../common/controls.js";
import { element, fill, region } from "../common/dom.js";
import { logPanel, openLog, shownLog } from "./log.js";
import { openMenu } from "./menu.js";
import { isAlone } from "./people.js";
import { on, state } from "../common/store.js";
import { _, start } from "../common/words.js";

const latest = element("span", { id: "latest" });
const logLabel = element("span", { class: "for-screen-readers" }, _("Log"), " ");
const log = element("button", { id: "open-log", type: "button", onclick: openLog }, logLabel, latest);
const hint = iconButton("hint", _("Hint: what a bot would do"), () => send({ type: "hint" }));
const chat = iconButton("chat", _("Chat"), openChat);
const menu = iconButton("menu", _("Menu"), openMenu);
const sideChat = element("div", { class: "side-chat" }, element("h2", {}, _("Chat")), chatPanel());

[hint.id, chat.id, menu.id] = ["ask-for-hint", "open-chat", "open-menu"];
chat.append(unreadBadge);
chat.setAttribute("aria-describedby", unreadBadge.id);
fill(region("bar"), element("div", { class: "bar-text" }, element("h1", {}, start.title), log), hint, chat, menu);
fill(region("side"), element("div", { class: "side-panels" }, element("h2", {}, _("Log")), logPanel(), sideChat));
region("side").setAttribute("aria-label", _("Log and chat"));

function draw() {
  const { room, game } = state;
  log.hidden = !game;
  sideChat.hidden = isAlone();
  chat.hidden = !game || sideChat.hidden;
  hint.hidden = !game || room?.seat === null || Boolean(state.result);
  hint.classList.toggle("is-idle", !state.yours);
}

function drawLatest() {
  const lines = shownLog();
  const line = lines.findLast(({ tone }) => tone !== "heading") ?? lines.at(-1);
  const parts = (line?.parts ?? []).map(({ text, seat }) =>
    seat === undefined ? text : element("span", { class: `name ${seatClass(seat)}` }, text),
  );
  fill(latest, parts);
}

on("room", draw);
on("prompt", draw);
on("log", drawLatest);
on("replay", drawLatest);
draw();
