// Tells a player who is looking elsewhere that it is their turn, in the tab's title and with a sound.

import { preference } from "../common/preferences.js";
import { on, state } from "../common/store.js";
import { _, start } from "../common/words.js";

// A player who has waited less than this is still looking at the table.
const SHORTEST_WAIT_MS = 2000;
const NOTES_HZ = [660, 880];

/** @type {AudioContext | null} */
let audio = null;
/** @type {number | null} It is null during the player's turn. */
let waitingSince = Date.now();

/** A browser lets sound start only during a tap or a key press. */
function prepareSound() {
  if (!preference("sound")) return null;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  return audio;
}

export function chime() {
  const context = prepareSound();
  if (!context) return;
  NOTES_HZ.forEach((frequency, index) => {
    const at = context.currentTime + index * 0.14;
    const note = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.4);
    note.connect(volume).connect(context.destination);
    note.start(at);
    note.stop(at + 0.4);
  });
}

function draw() {
  const isYourTurn = state.yours && state.connection === "open";
  const news = isYourTurn ? `● ${_("Your turn")}` : state.result?.headline;
  document.title = news && document.hidden ? `${news} · ${start.title}` : start.title;
  const hasWaited = waitingSince !== null && (document.hidden || Date.now() - waitingSince > SHORTEST_WAIT_MS);
  if (state.yours && hasWaited && audio) chime();
  waitingSince = state.yours ? null : (waitingSince ?? Date.now());
}

on("prompt", draw);
on("connection", draw);
document.addEventListener("visibilitychange", draw);
document.addEventListener("click", prepareSound, true);
document.addEventListener("keydown", prepareSound, true);
