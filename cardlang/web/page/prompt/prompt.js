// Draws the prompt: what is asked, and a button for each option that the board does not show.

import { sentence } from "../common/cards.js";
import { element, region, textOf } from "../common/dom.js";
import { placeFocus } from "./keyboard.js";
import { numberEntry, showNumber } from "./number.js";
import { labelOf, optionButton } from "./options.js";
import { patch } from "../common/patch.js";
import { markPending } from "./picks.js";
import { on, state } from "../common/store.js";
import { controls, kindOf, optionAt } from "./targets.js";
import { ANSWERS, draft, openOffers, partners, termsText } from "./trade.js";
import { _ } from "../common/words.js";

/** @import {Option, Prompt} from "../common/types.js" */

const EXPLANATION_MS = 5000;
// The draft and the offers have controls of their own for these.
const DRAWN_ELSEWHERE = [...ANSWERS, "command:next partner", "command:erase"];

const content = element("div", { class: "prompt-content" });
const announcer = element("div", { class: "for-screen-readers", role: "status" });
region("prompt").setAttribute("aria-label", _("Your move"));
region("prompt").append(content, announcer);

/** @type {Prompt["message"]} of a button that has been held */
let explanation = null;
let explanationTimer = 0;
/** @type {string[]} */
let announced = [];
let heightKeptFor = "";

function draw() {
  const { prompt } = state;
  content.hidden = !prompt || Boolean(state.replay);
  if (!prompt || state.replay) return;
  const isDrafting = prompt.draft.length > 0;
  const isTrading = prompt.offers.length > 0 || Boolean(optionAt("command:stay out"));
  const buttons = buttonOptions(prompt);
  const wanted = element(
    "div",
    {},
    words(prompt, buttons),
    isDrafting ? draft(prompt) : isTrading && openOffers(prompt),
    numberEntry(prompt),
    element("div", { class: "options" }, isDrafting && partners(prompt), buttons.map(optionButton)),
  );
  content.classList.toggle("is-yours", state.yours);
  content.classList.toggle("is-trading", isTrading || isDrafting);
  patch(content, wanted);
  keepHeight();
  showNumber();
  markPending();
  placeFocus();
  announce(prompt);
}

/** @param {Prompt} prompt */
function buttonOptions(prompt) {
  const drawn = new Set([...controls(region("board")), ...controls(region("hand"))].map((one) => one.dataset.target));
  return prompt.options.filter(({ target, label }) => {
    const kind = kindOf(target);
    if (!label || kind === "face" || kind === "step" || DRAWN_ELSEWHERE.includes(target)) return false;
    // A seat may be a swipe away, so it has a button here too.
    return kind === "seat" ? !prompt.draft.length : !drawn.has(target);
  });
}

/**
 * @param {Prompt} prompt
 * @param {Option[]} buttons
 */
function words(prompt, buttons) {
  const message = messageOf(prompt);
  const isBrief = message?.kind === "refusal" || (message !== null && message === explanation);
  const lead = prompt.draft.length ? prompt.draft.flatMap(inWords) : [{ text: prompt.instruction }, ...prompt.waiting];
  const hasLead = textOf(lead) !== "";
  const heading = headingOf(prompt, buttons);
  // A phone has room for one of the two. An action that the player has chosen matters more than its phase.
  const about = (state.canGoBack && prompt.description) || heading || prompt.description;
  const said =
    message &&
    element(
      "p",
      { class: `message ${message.kind}${isBrief ? " is-brief" : ""}` },
      message.kind === "preview" && element("b", {}, _("This will happen: ")),
      sentence(message.parts),
    );
  return element(
    "div",
    { class: "words" },
    element(
      "div",
      { class: "question", id: "question", tabindex: 0 },
      element(
        "p",
        { class: "lead" },
        prompt.is_secret && element("span", { class: "badge" }, _("Secret")),
        hasLead ? sentence(lead) : heading,
      ),
      !isBrief && said,
      hasLead && !prompt.draft.length && element("p", { class: "heading" }, about),
      prompt.told.length > 0 && element("p", { class: "told" }, sentence(prompt.told)),
      prompt.tip && !said?.matches(".preview, .remark")
        ? element("p", { class: "tip" }, element("span", { class: "badge" }, _("Tip")), prompt.tip)
        : null,
    ),
    isBrief && said,
  );
}

/** @param {Prompt["draft"][number]} part */
function inWords(part) {
  return "faces" in part ? { text: termsText([part]) } : part;
}

/**
 * A heading may list what each action does. Only the begun action's part is kept, and none that a button repeats.
 * @param {Prompt} prompt
 * @param {Option[]} buttons
 */
function headingOf(prompt, buttons) {
  const parts = prompt.heading.split(" / ");
  const labels = buttons.map(labelOf);
  const kept = parts.includes(prompt.description) ? [prompt.description] : parts.filter((one) => !labels.includes(one));
  const heading = (kept.length || prompt.instruction ? kept : parts).join(" / ");
  const card = prompt.card.charAt(0).toUpperCase() + prompt.card.slice(1);
  return card ? _("{what}: {which}", { what: card, which: heading }) : heading;
}

/**
 * @param {Prompt} prompt
 * @returns {Prompt["message"]}
 */
function messageOf(prompt) {
  const reason = prompt.number && optionAt("command:confirm")?.reason;
  // Each offer gives its own reason.
  const message = prompt.message?.kind === "reason" ? null : prompt.message;
  return explanation ?? message ?? (reason ? { kind: "refusal", parts: [{ text: reason }] } : null);
}

/** The prompt does not shrink in the course of a move, so that the cards stay where they are. */
function keepHeight() {
  const now = [state.moves, state.yours, content.className, state.prompt?.draft.length, innerWidth, innerHeight].join();
  if (now !== heightKeptFor) content.style.removeProperty("--kept");
  heightKeptFor = now;
  content.style.setProperty("--kept", `${content.offsetHeight}px`);
}

/**
 * Only what is new is read out.
 * @param {Prompt} prompt
 */
function announce(prompt) {
  const texts = [
    textOf(messageOf(prompt)?.parts ?? []),
    prompt.is_secret ? _("Secret") : "",
    prompt.instruction || textOf(prompt.waiting),
    state.yours || state.result ? prompt.heading : "",
    termsText(prompt.draft),
    prompt.number?.text ?? "",
    textOf(prompt.told),
    ...prompt.offers.map((offer) => termsText(offer.terms)),
  ].filter(Boolean);
  const news = texts.filter((text) => !announced.includes(text));
  announced = texts;
  if (news.length) announcer.textContent = news.join("\n");
}

/** @param {string} text */
function explain(text) {
  explanation = text ? { kind: "remark", parts: [{ text }] } : null;
  clearTimeout(explanationTimer);
  if (text) explanationTimer = setTimeout(explain, EXPLANATION_MS, "");
  draw();
}

on("prompt", draw);
addEventListener("resize", draw);
region("table").addEventListener("pointerdown", () => explanation && explain(""));

document.addEventListener("explain", (event) => {
  const option = optionAt(/** @type {CustomEvent} */ (event).detail.target);
  explain([option?.explanation, option?.reason].filter(Boolean).join(" · "));
});
