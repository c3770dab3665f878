// The end of a game: its result, or the fault that has stopped it.

import { seatClass, sentence } from "../common/cards.js";
import { send } from "../common/connection.js";
import { button, refill, svgElement } from "../common/controls.js";
import { element } from "../common/dom.js";
import { openReplay } from "./replay.js";
import { closeSheet, isOpen, openSheet } from "../common/sheets.js";
import { on, state } from "../common/store.js";
import { _ } from "../common/words.js";

/** @import {Result, Story} from "../common/types.js" */

// The last move stays in view this long, and a second tap on it cannot hit a button of the result.
const LAST_MOVE_MS = 1200;
const DASHES = ["none", "7 5", "1 5"];

const answers = element("div", { class: "result-answers" });
let shown = "";
let drawnAnswers = "";
let timer = 0;

/** @param {Result} result */
function ranking({ players, rows }) {
  const score = rows.find((row) => row.kind === "score");
  const items = players.map(({ seat, name, team, has_won, is_out }) => {
    const parts = rows.filter((row) => row !== score).map((row) => [row.label, row.amounts[seat]]);
    return element(
      "li",
      { class: seatClass(seat), "data-won": has_won },
      element(
        "span",
        {},
        has_won && element("span", { class: "winner", role: "img", "aria-label": _("Winner") }, "★ "),
        element("bdi", { class: "name" }, name),
        element("small", {}, ` ${team} `, is_out && _("(out)")),
      ),
      score && element("span", { class: "score" }, element("small", {}, score.label), " ", score.amounts[seat]),
      parts.map(([label, amount]) => element("small", { class: "score-part" }, label, " ", element("b", {}, amount))),
    );
  });
  return element("ol", { class: "ranking" }, items);
}

/** @param {Story} story */
function chart({ heading, times, series, end }) {
  if (!series.length) return [];
  const all = series.flatMap((one) => one.scores);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const x = (/** @type {number} */ index) =>
    (100 * (times[index] - times[0])) / (times[times.length - 1] - times[0] || 1);
  const y = (/** @type {number} */ score) => (100 * (high - score)) / (high - low || 1);
  const line = (/** @type {number} */ rank, /** @type {string} */ points) =>
    svgElement("polyline", { class: seatClass(series[rank].seat), points, "stroke-dasharray": DASHES[rank % 3] });
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  const lines = series.map(({ scores }, rank) => line(rank, scores.map((n, at) => `${x(at)},${y(n)}`).join(" ")));
  const label = series.map(({ name, scores }) => `${name} ${scores[0]} → ${scores.at(-1)}`).join(_(", "));
  const keys = series.map(({ name }, rank) =>
    element("span", {}, svgElement("svg", { ...box, "aria-hidden": "true" }, line(rank, "0,50 100,50")), name),
  );
  return [
    element("h3", {}, heading),
    element(
      "div",
      { class: "score-chart", role: "img", "aria-label": label },
      element("div", {}, element("small", {}, high), element("small", {}, low)),
      svgElement("svg", box, ...lines.reverse()),
      element("small", {}, end),
    ),
    element("div", { class: "score-keys" }, keys),
  ];
}

/** @param {Story} story */
function turningPoints({ turning_points: points }) {
  const items = points.map(({ when, parts }) => element("li", {}, element("small", {}, when), " ", sentence(parts)));
  return items.length
    ? [element("h3", {}, _("Turning points")), element("ul", { class: "turning-points" }, items)]
    : [];
}

/** Only these change when the host goes. */
function drawAnswers() {
  const [isConnected, isHost] = [state.connection === "open", state.room?.is_host];
  if (drawnAnswers === `${isConnected} ${isHost}`) return;
  drawnAnswers = `${isConnected} ${isHost}`;
  const forGuests = isConnected ? _("The host can start another game.") : _("The table is no longer connected.");
  refill(
    answers,
    !(isConnected && isHost) && element("p", { class: "quiet" }, forGuests),
    button(_("See the table"), () => closeSheet("result")),
    isConnected && button(_("Replay"), () => openReplay() && closeSheet("result")),
    isConnected && isHost && button(_("Play again"), () => send({ type: "rematch" }), "primary"),
  );
}

export function openResult() {
  const { result, fault } = state;
  clearTimeout(timer);
  if (result) {
    const { headline, why, note, story } = result;
    const scores = [element("p", {}, why), ranking(result), note ? element("p", { class: "quiet" }, note) : null];
    const history = story ? [...chart(story), ...turningPoints(story)] : [];
    const columns = [scores, history].filter((part) => part.length).map((part) => element("div", {}, part));
    openSheet("result", headline, columns, answers);
  } else if (fault) {
    const text = element("pre", {}, fault);
    openSheet("fault", _("The game file has a fault, so this move was not made"), text);
  }
}

// A result comes again with each new connection. It opens by itself only once.
on("result", () => {
  const ending = state.result?.summary ?? state.fault ?? "";
  if (ending === shown) return;
  shown = ending;
  clearTimeout(timer);
  if (isOpen("result") || isOpen("fault")) closeSheet("result", "fault");
  if (ending) timer = window.setTimeout(openResult, state.motions ? LAST_MOVE_MS : 0);
});
on("room", drawAnswers);
on("connection", drawAnswers);
document.addEventListener("result", openResult);
