// One hand, action by action. Each of the player's decisions opens in the calculator.

import { Asker } from "../app/ask.js";
import { change, FRESH, state } from "../app/state.js";
import { spotOf } from "../calculator/calculator.js";
import { drawBlocks } from "../widgets/blocks.js";
import { faces, plainCards } from "../widgets/cards.js";
import { button, byId, div, emptyState, find, make, redraw, span } from "../widgets/dom.js";
import { messageLine, TYPED } from "../widgets/fields.js";

/** @typedef {{name: string, cards: string, stack: string, doing: string, folded: boolean, isOwn: boolean}} Seat */
/**
 * @typedef {object} Step
 * @property {string} street
 * @property {string} words
 * @property {string[]} boards
 * @property {string} pot
 * @property {Seat[]} seats
 * @property {import("../widgets/blocks.js").Block[]} blocks
 * @property {boolean} isDecision whether it is one of the player's
 * @property {string[]} unshown the opponents in that decision who did not show their cards
 * @property {Partial<import("../app/state.js").State> | null} spot
 */
/**
 * @typedef {object} Replay
 * @property {import("../widgets/blocks.js").Block[]} facts
 * @property {Step[]} steps
 * @property {Record<string, import("../widgets/fields.js").Message>} messages by the name of a player
 * @property {string} [error]
 */

const asker = new Asker(byId("replay"));
const [back, on, open] = ["step-back", "step-on", "open-decision"].map((id) =>
  find(id, HTMLButtonElement),
);
/** @type {Replay | null} */
let replay = null;
let at = 0;
let shownHand = "";
/** @type {Map<string, ReturnType<typeof rangeBox>>} for the hand that is shown, by name */
const rangeBoxes = new Map();

back.onclick = () => goTo(at - 1);
on.onclick = () => goTo(at + 1);
open.onclick = () => {
  change({ ...spotOf(FRESH), ...replay?.steps[at].spot, screen: "calculator" });
  byId("calculator").focus();
  scrollTo(0, 0);
};
byId("replay").onkeydown = ({ key, altKey, target }) => {
  if (
    !altKey &&
    !(target instanceof HTMLInputElement) &&
    (key === "ArrowLeft" || key === "ArrowRight")
  )
    goTo(at + (key === "ArrowLeft" ? -1 : 1));
};

export function update() {
  const hand = `${state.review} ${state.hand}`;
  if (hand !== shownHand) rangeBoxes.clear();
  const typed = [...rangeBoxes].filter(([, { box }]) => box.value.trim());
  const ranges = Object.fromEntries(typed.map(([name, { box }]) => [name, box.value]));
  const question = { ask: "replay", review: state.review, hand: state.hand, ranges };
  if (state.hand < 0) {
    asker.cancel();
    asker.forget();
    return showNone("Click a hand to step through it");
  }
  if (!asker.isNew(question)) return;
  asker.ask(question, (/** @type {Replay} */ part) => {
    if (part.error) return showNone(part.error);
    replay = part;
    const isSameHand = hand === shownHand;
    shownHand = hand;
    goTo(isSameHand ? at : part.steps.findIndex((step) => step.isDecision));
  });
}

/** A box for what an opponent is taken to hold. @param {string} name */
function rangeBox(name) {
  const box = make("input", { type: "text", placeholder: "QQ+,AK or 15%", ...TYPED });
  const line = messageLine(box);
  box.oninput = update;
  const label = make("label", { className: "field" }, `Range for ${name}, who did not show`, box);
  return { box, line, element: div("", label, line.element) };
}

/** @param {string[]} names @param {Replay["messages"]} messages */
function showRangeBoxes(names, messages) {
  const elements = names.map((name) => {
    const shown = rangeBoxes.get(name) ?? rangeBox(name);
    rangeBoxes.set(name, shown);
    shown.line.show(Object.hasOwn(messages, name) ? messages[name] : undefined);
    return shown.element;
  });
  const parent = byId("replay-ranges");
  const isSame = elements.length === parent.children.length;
  // Putting a box back would take the caret out of it.
  if (!isSame || elements.some((one) => !one.isConnected)) parent.replaceChildren(...elements);
}

/** @param {string} words */
function showNone(words) {
  replay = null;
  shownHand = "";
  showRangeBoxes([], {});
  for (const own of [back, on, open]) own.disabled = true;
  byId("replay-body").replaceChildren(emptyState(words));
}

/** @param {number} wanted */
function goTo(wanted) {
  if (!replay) return;
  const { steps, facts } = replay;
  at = Math.min(steps.length - 1, Math.max(0, wanted));
  const step = steps[at];
  back.disabled = on.disabled = false;
  open.disabled = !step.spot;
  showRangeBoxes(step.unshown, replay.messages);

  const log = div("log");
  steps.forEach((own, place) => {
    if (own.street !== steps[place - 1]?.street) log.append(make("h3", {}, own.street));
    const marks = { ariaPressed: String(place === at), className: own.isDecision ? "bold" : "" };
    log.append(button(own.words, () => goTo(place), { name: `step${place}`, ...marks }));
  });
  const boards = step.boards.filter(Boolean).map((own) => div("board", ...cardFaces(own)));
  const middle = div("middle", ...boards, span("pot", `Pot ${step.pot}`));
  const felt = div("felt", middle, ...step.seats.map(drawSeat));
  const figures = Object.assign(div("blocks figures", ...drawBlocks(step.blocks)), {
    role: "status",
  });
  const scrolled = byId("replay-body").querySelector(".log")?.scrollTop ?? 0;
  redraw(byId("replay-body"), div("blocks about", ...drawBlocks(facts)), felt, log, figures);
  const current = log.querySelector("[aria-pressed=true]");
  const top = current instanceof HTMLElement ? current.offsetTop : 0;
  log.scrollTop = Math.min(top - 30, Math.max(scrolled, top + 60 - log.clientHeight));
}

/** @param {string} cards */
const cardFaces = (cards) => faces(plainCards(cards) ?? []);

/** @param {Seat} seat */
function drawSeat(seat) {
  const parts = [span("name", seat.name), span("cards", ...cardFaces(seat.cards))];
  const element = div("player", ...parts, span("doing", seat.doing), span("right", seat.stack));
  element.classList.toggle("folded", seat.folded);
  element.classList.toggle("own", seat.isOwn);
  return element;
}
