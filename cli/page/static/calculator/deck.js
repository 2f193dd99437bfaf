// The deck that the user picks cards from, and its target: the field that the next card goes to.

import { setup } from "../app/setup.js";
import { state } from "../app/state.js";
import { layOutDeck } from "../widgets/cards.js";
import { byId, make } from "../widgets/dom.js";
import { showErrorToast } from "../widgets/toast.js";
import {
  activeFields,
  capacityOf,
  cardsOf,
  holdsRange,
  isSeat,
  setFieldText,
  textOf,
  titleOf,
} from "./card-fields.js";

/** @typedef {import("./card-fields.js").CardField} CardField */

/**
 * The field that the deck deals to.
 * @type {CardField}
 */
export let dealTarget = 0;
let knownTargetText = ""; // as it was when the target was set, or when the deck last dealt to it
let knownFirstSeatText = ""; // as it was when the target was last updated
/** @type {HTMLButtonElement[]} */
let cardButtons = [];
/**
 * Each board as the deck last left it.
 * @type {Map<CardField, string[]>}
 */
const boardSlots = new Map();

/**
 * Makes the deck deal to a field, without redrawing anything.
 * @param {CardField} field
 */
export function setDealTarget(field) {
  dealTarget = field;
  knownTargetText = textOf(field);
}

/** Moves the target to the field that the next card is likeliest to be for. */
function advanceDealTarget() {
  const needsCards = (/** @type {CardField} */ field) => field !== "dead" && !textOf(field).trim();
  if (needsCards(0) && state.chosen === 0) setDealTarget(0);
  else if (activeFields().includes("board")) setDealTarget("board");
  else setDealTarget(activeFields().find(needsCards) ?? "dead");
}

/** Moves the target if a change from outside the deck, such as typing or Back, calls for that. */
export function updateDealTarget() {
  // A click on the deck must not replace a range, or a whole hand, that a seat has got since.
  const isFull = holdsRange(dealTarget) || cardsOf(dealTarget).length === capacityOf(dealTarget);
  const hasSeatChanged = isSeat(dealTarget) && textOf(dealTarget) !== knownTargetText;
  if (!activeFields().includes(dealTarget) || (hasSeatChanged && isFull)) advanceDealTarget();

  // The user's hole cards are dealt first, whatever took them away.
  const firstSeatLacksCards = !holdsRange(0) && cardsOf(0).length < capacityOf(0);
  if (firstSeatLacksCards && textOf(0) !== knownFirstSeatText) setDealTarget(0);
  knownFirstSeatText = textOf(0);
}

/**
 * Returns a field's cards in their slots. A board keeps a blank where a card was taken back.
 * @param {CardField} field
 */
export function slotsOf(field) {
  const slots = boardSlots.get(field);
  return slots?.join("") === textOf(field) ? slots : cardsOf(field);
}

/**
 * Returns the field that a click on a card takes it back from, if there is one.
 * @param {string} card
 */
function holderOf(card) {
  const holders = activeFields().filter((field) => cardsOf(field).includes(card));
  if (holders.includes(dealTarget)) return dealTarget;
  // To run it twice, the second board starts with the first one's cards.
  const isShared = dealTarget === "second" && cardsOf("board")[cardsOf("second").length] === card;
  return isShared ? undefined : holders[0];
}

/**
 * Takes a card back if it is dealt, so that the next goes in its place, or else deals it.
 * If the target is full, the card replaces its last one.
 * @param {string} card
 */
function toggleCard(card) {
  const holder = holderOf(card);
  const field = holder ?? dealTarget;
  if (!isSeat(field) && holdsRange(field)) {
    return showErrorToast(`the text in ${titleOf(field)} is not cards; correct it, or clear it`);
  }
  const slots = [...slotsOf(field)];
  if (holder !== undefined) slots[slots.indexOf(card)] = "";
  else slots[Math.min([...slots, ""].indexOf(""), capacityOf(field) - 1)] = card;
  if (field === "board" || field === "second") boardSlots.set(field, slots);
  dealTarget = field;
  knownTargetText = slots.join("");
  setFieldText(field, knownTargetText);
  if (isSeat(field) && cardsOf(field).length === capacityOf(field)) advanceDealTarget();
}

/**
 * Draws the deck, with the target's cards pressed and those of the other fields faded.
 * @param {() => void} redrawSpot is called after each pick, which may have moved the target
 */
export function drawDeck(redrawSpot) {
  const { deck } = setup.games[state.game];
  if (cardButtons.length !== deck.length) {
    cardButtons = layOutDeck(byId("deck"), deck, (card) => {
      toggleCard(card);
      redrawSpot();
    });
  }
  for (const cardButton of cardButtons) {
    const holder = holderOf(cardButton.name);
    cardButton.ariaPressed = String(holder !== undefined);
    cardButton.classList.toggle("elsewhere", holder !== undefined && holder !== dealTarget);
  }
  byId("dealing").replaceChildren("The deck deals to: ", make("b", {}, titleOf(dealTarget)));
}
