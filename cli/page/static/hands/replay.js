// The Replay panel: one hand, action by action. The player's decisions open in the calculator.

import { Asker } from "../app/ask.js";
import { changeState, FRESH, state } from "../app/state.js";
import { spotOf } from "../calculator/spot-state.js";
import { renderBlocks } from "../widgets/blocks.js";
import { makeCardFaces, splitCards } from "../widgets/cards.js";
import {
  button,
  byId,
  byIdAs,
  div,
  make,
  makePlaceholder,
  replaceKeepingFocus,
  span,
} from "../widgets/dom.js";
import { makeMessageLine, NO_AUTOCORRECT } from "../widgets/fields.js";

/** @typedef {import("../widgets/blocks.js").Block} Block */
/** @typedef {import("../widgets/fields.js").Message} Message */

/**
 * One player at one step of a hand.
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} position
 * @property {string} cards
 * @property {string} stack
 * @property {string} doing the player's action or result, in words
 * @property {boolean} folded
 * @property {boolean} isHero whether this is the hero, whose hands are being reviewed
 */

/**
 * The table at one action of a hand.
 * @typedef {object} Step
 * @property {string} street
 * @property {string} words the action, as the log lists it
 * @property {string[]} boards
 * @property {string} pot
 * @property {Seat[]} seats
 * @property {Block[]} blocks the figures for this step
 * @property {boolean} isDecision whether the action is the hero's decision
 * @property {string[]} unshown the opponents in that decision who did not show their cards
 * @property {Partial<import("../app/state.js").State> | null} spot the decision, for the calculator
 */

/**
 * The server's replay of a hand.
 * @typedef {object} Replay
 * @property {Block[]} facts about the whole hand
 * @property {Step[]} steps
 * @property {Record<string, Message>} messages about each typed range, by player
 * @property {string} [error]
 */

const asker = new Asker(byId("replay"));
const previousButton = byIdAs("step-back", HTMLButtonElement);
const nextButton = byIdAs("step-on", HTMLButtonElement);
const openButton = byIdAs("open-decision", HTMLButtonElement);
/** @type {Replay | null} */
let replay = null;
let stepIndex = 0;
let shownHandKey = "";
/**
 * The range fields of the hand that is shown, by the opponent's name.
 * @type {Map<string, ReturnType<typeof makeRangeField>>}
 */
const rangeFields = new Map();

previousButton.onclick = () => showStep(stepIndex - 1);
nextButton.onclick = () => showStep(stepIndex + 1);
openButton.onclick = () => {
  changeState({ ...spotOf(FRESH), ...replay?.steps[stepIndex].spot, screen: "calculator" });
  byId("calculator").focus();
  scrollTo(0, 0);
};
addEventListener("keydown", ({ key, altKey, target }) => {
  const isForControl = target instanceof Element && target.matches("input, select, textarea");
  if (state.screen !== "hands" || altKey || isForControl) return;
  if (key === "ArrowLeft") showStep(stepIndex - 1);
  if (key === "ArrowRight") showStep(stepIndex + 1);
});

/**
 * Fetches and shows the hand that the state names, with any ranges typed for its opponents.
 * A new hand opens at the hero's first decision.
 */
export function update() {
  const handKey = `${state.review} ${state.hand}`;
  if (handKey !== shownHandKey) rangeFields.clear();
  const filledFields = [...rangeFields].filter(([, { input }]) => input.value.trim());
  const ranges = Object.fromEntries(filledFields.map(([name, { input }]) => [name, input.value]));
  const question = { ask: "replay", review: state.review, hand: state.hand, ranges };
  if (state.hand < 0) {
    asker.cancel();
    asker.forgetQuestion();
    return showNoHand("Click a hand to step through it");
  }
  if (!asker.isNew(question)) return;
  asker.ask(question, (/** @type {Replay} */ answer) => {
    if (answer.error) return showNoHand(answer.error);
    replay = answer;
    const isSameHand = handKey === shownHandKey;
    shownHandKey = handKey;
    showStep(isSameHand ? stepIndex : answer.steps.findIndex((step) => step.isDecision));
  });
}

/**
 * Makes the text box for the range of an opponent who did not show.
 * @param {string} name
 */
function makeRangeField(name) {
  const input = make("input", { type: "text", placeholder: "QQ+,AK or 15%", ...NO_AUTOCORRECT });
  const messageLine = makeMessageLine(input);
  input.oninput = update;
  const label = make("label", { className: "field" }, `Range for ${name}, who did not show`, input);
  return { input, messageLine, element: div("", label, messageLine.element) };
}

/**
 * Shows a range field for each of some opponents, with whatever has been typed in it.
 * @param {string[]} names
 * @param {Replay["messages"]} messages
 */
function showRangeFields(names, messages) {
  const elements = names.map((name) => {
    const field = rangeFields.get(name) ?? makeRangeField(name);
    rangeFields.set(name, field);
    field.messageLine.show(Object.hasOwn(messages, name) ? messages[name] : undefined);
    return field.element;
  });
  const parent = byId("replay-ranges");
  const areAlreadyShown =
    elements.length === parent.children.length && elements.every((element) => element.isConnected);
  // To insert a text box again would take the caret out of it.
  if (!areAlreadyShown) parent.replaceChildren(...elements);
}

/**
 * Clears the replay, and shows a message in its place.
 * @param {string} message
 */
function showNoHand(message) {
  replay = null;
  shownHandKey = "";
  showRangeFields([], {});
  previousButton.disabled = nextButton.disabled = openButton.disabled = true;
  byId("replay-body").replaceChildren(makePlaceholder(message));
}

/**
 * Shows one step of the hand.
 * @param {number} index is clamped to the first step and the last
 */
function showStep(index) {
  if (!replay) return;
  const { steps, facts, messages } = replay;
  stepIndex = Math.min(steps.length - 1, Math.max(0, index));
  const step = steps[stepIndex];
  previousButton.disabled = nextButton.disabled = false;
  openButton.disabled = !step.spot;
  showRangeFields(step.unshown, messages);

  const body = byId("replay-body");
  const summary = div("blocks summary", ...renderBlocks(facts));
  const log = makeActionLog(steps);
  const figures = div("blocks figures", ...renderBlocks(step.blocks));
  figures.role = "status";
  const oldScrollTop = body.querySelector(".log")?.scrollTop ?? 0;
  replaceKeepingFocus(body, summary, makePokerTable(step), log, figures);
  // The log keeps its scroll position, as far as that leaves the current action in view.
  const currentAction = log.querySelector("[aria-pressed=true]");
  const actionTop = currentAction instanceof HTMLElement ? currentAction.offsetTop : 0;
  log.scrollTop = Math.min(
    actionTop - 30,
    Math.max(oldScrollTop, actionTop + 60 - log.clientHeight),
  );
}

/**
 * Makes the list of a hand's actions, street by street, with a button that goes to each.
 * @param {Step[]} steps
 */
function makeActionLog(steps) {
  const log = div("log");
  steps.forEach((step, index) => {
    if (step.street !== steps[index - 1]?.street) log.append(make("h3", {}, step.street));
    const actionButton = button(step.words, () => showStep(index), {
      name: `step${index}`,
      ariaPressed: String(index === stepIndex),
      className: step.isDecision ? "bold" : "",
    });
    log.append(actionButton);
  });
  return log;
}

/**
 * Makes the picture of the boards, the pot and the seats at one step.
 * @param {Step} step
 */
function makePokerTable({ boards, pot, seats }) {
  const boardElements = boards.filter(Boolean).map((board) => div("board", ...facesOf(board)));
  const boardAndPot = div("board-and-pot", ...boardElements, span("pot", `Pot ${pot}`));
  return div("felt", boardAndPot, ...seats.map(makeSeat));
}

/**
 * Makes one player's row at the table.
 * @param {Seat} seat
 */
function makeSeat(seat) {
  const element = div(
    "player",
    span("name", span("position", seat.position), seat.name),
    span("cards", ...facesOf(seat.cards)),
    span(seat.doing.startsWith("-") ? "action loss" : "action", seat.doing),
    span("right", seat.stack),
  );
  element.classList.toggle("folded", seat.folded);
  element.classList.toggle("hero", seat.isHero);
  return element;
}

/**
 * Makes a picture of each card in a text such as "AhKd".
 * @param {string} text
 */
const facesOf = (text) => makeCardFaces(splitCards(text) ?? []);
