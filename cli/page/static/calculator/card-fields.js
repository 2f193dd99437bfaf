// Reads and writes the fields of the state that hold cards: the seats, the boards and the dead
// cards. Each is a text, and a seat's can be a range instead.

import { setup } from "../app/setup.js";
import { changeState, state } from "../app/state.js";
import { splitCards } from "../widgets/cards.js";

/**
 * Somewhere that cards can be dealt: a seat's index, or the name of a field of the state.
 * @typedef {number | "board" | "second" | "dead"} CardField
 */

const TITLES = { board: "Board", second: "Board 2", dead: "Dead" };

/** @type {Record<string, string[]>} */
let parsedCardsByText = {};

/**
 * Stores the cards that the server found in each text, such as "ace of hearts, 10♥".
 * @param {Record<string, string[]>} cardsByText
 */
export function setParsedCards(cardsByText) {
  parsedCardsByText = cardsByText;
}

/**
 * Returns whether a field is a seat.
 * @param {CardField} field
 */
export const isSeat = (field) => typeof field === "number";

/**
 * Returns the name that the page gives a seat, of which the first is the user's.
 * @param {number} seat
 */
export const seatName = (seat) => (seat === 0 ? "You" : `Player ${seat + 1}`);

/**
 * Returns the title of a field's row.
 * @param {CardField} field
 */
export const titleOf = (field) => (isSeat(field) ? seatName(field) : TITLES[field]);

/**
 * Returns a field's text, as it was typed or dealt.
 * @param {CardField} field
 */
export const textOf = (field) => (isSeat(field) ? state.seats[field] : state[field]) ?? "";

/**
 * Returns a field's cards, or none if it has a range or a text that is not yet parsed.
 * @param {CardField} field
 */
export function cardsOf(field) {
  const text = textOf(field).trim();
  return (
    splitCards(text) ?? (Object.hasOwn(parsedCardsByText, text) ? parsedCardsByText[text] : [])
  );
}

/**
 * Returns the most cards that a field can hold in the current game.
 * @param {CardField} field
 */
export function capacityOf(field) {
  const game = setup.games[state.game];
  if (isSeat(field)) return game.hole;
  return field === "dead" ? game.deck.length : game.board;
}

/**
 * Returns whether a field has a text that is not known to be cards, and so is taken for a range.
 * @param {CardField} field
 */
export const holdsRange = (field) => textOf(field).trim() !== "" && !cardsOf(field).length;

/**
 * Returns the fields that the current spot has, from the top row down.
 * @returns {CardField[]}
 */
export function activeFields() {
  /** @type {CardField[]} */
  const boards = state.boards > 1 ? ["board", "second"] : ["board"];
  return [...state.seats.keys(), ...(setup.games[state.game].board ? boards : []), "dead"];
}

/**
 * Writes a field's text into the state.
 * @param {CardField} field
 * @param {string} text
 * @param {import("../app/state.js").Gesture} [gesture]
 */
export function setFieldText(field, text, gesture) {
  const patch = isSeat(field) ? { seats: state.seats.with(field, text) } : { [field]: text };
  changeState(patch, gesture);
}
