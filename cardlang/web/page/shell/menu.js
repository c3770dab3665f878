// The menu, with the settings and undo.

import { chime } from "./attention.js";
import { joinAgain, send } from "../common/connection.js";
import { button } from "../common/controls.js";
import { element } from "../common/dom.js";
import { openLog } from "./log.js";
import { isAlone, openPeople } from "./people.js";
import { preference, remember } from "../common/preferences.js";
import { openCards, openGuide, openRules } from "./reference.js";
import { openResult } from "./result.js";
import { closeSheet, openSheet } from "../common/sheets.js";
import { on, state } from "../common/store.js";
import { _ } from "../common/words.js";

/**
 * @param {string} label
 * @param {() => unknown} act
 */
function command(label, act) {
  return button(label, () => {
    closeSheet("menu");
    act();
  });
}

/**
 * @param {"theme" | "sound" | "pace"} key
 * @param {string} label
 * @param {[value: string, label: string][]} choices
 * @param {() => unknown} apply
 * @param {string} [usual] the value until one is chosen
 */
function setting(key, label, choices, apply, usual = "") {
  const radios = choices.map(([value, text]) => {
    const onchange = () => {
      remember(key, value);
      apply();
    };
    const checked = value === (preference(key) || usual);
    return element("label", {}, element("input", { type: "radio", name: key, checked, onchange }), text);
  });
  return element("fieldset", { class: "setting" }, element("legend", {}, label), element("div", {}, radios));
}

function applyTheme() {
  document.documentElement.dataset.theme = preference("theme");
}

function applyPace() {
  const stretch = Number(preference("pace"));
  if (stretch && state.room?.is_host) send({ type: "pace", stretch });
}

export function openMenu() {
  const { room, game, result } = state;
  const isPlaying = Boolean(game) && state.connection === "open" && !state.replay;
  const commands = [
    Boolean(result || state.fault) && command(result ? _("Result") : _("Fault"), openResult),
    state.connection === "closed" && command(_("Join again"), joinAgain),
    isPlaying && room?.allows_undo && command(_("Undo your last move"), () => send({ type: "undo", sure: false })),
    isPlaying && state.canSort && command(_("Sort your hand another way"), () => send({ type: "sort" })),
    game && command(_("How to play"), openGuide),
    game && command(_("Rules"), openRules),
    game && command(_("The cards"), openCards),
    game && command(_("Log"), openLog),
    game && !isAlone() && command(_("Who is here"), openPeople),
  ];
  /** @type {Record<string, [string, string][]>} */
  const choices = {
    theme: [
      ["", _("Automatic")],
      ["light", _("Light")],
      ["dark", _("Dark")],
    ],
    sound: [
      ["", _("Off")],
      ["on", _("On")],
    ],
    pace: [
      ["3", _("very slow")],
      ["1.8", _("slow")],
      ["1", _("normal")],
      ["0.45", _("fast")],
      ["0.1", _("very fast")],
    ],
  };
  openSheet("menu", _("Menu"), [
    element("div", { class: "menu-commands" }, commands),
    setting("theme", _("Light or dark table"), choices.theme, applyTheme),
    room?.seat !== null && setting("sound", _("A sound when it is your turn"), choices.sound, chime),
    room?.is_host && setting("pace", _("The bots' pace"), choices.pace, applyPace, "1"),
  ]);
}

on("undo_warning", () => {
  const undo = () => {
    send({ type: "undo", sure: true });
    closeSheet("undo");
  };
  const answers = [button(_("Play on"), () => closeSheet("undo")), button(_("Undo anyway"), undo, "primary")];
  openSheet("undo", _("Undo?"), element("p", {}, state.undoWarning), answers);
});
on("game", applyPace);
applyTheme();
