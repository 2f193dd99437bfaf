// Shows cards in four colours, and lays out decks to pick from. A card is a string such as "Ah".

import { button, fillButtonGrid, span } from "./dom.js";

/** @type {Record<string, {symbol: string, name: string}>} */
const SUITS = {
  s: { symbol: "♠", name: "spades" },
  h: { symbol: "♥", name: "hearts" },
  d: { symbol: "♦", name: "diamonds" },
  c: { symbol: "♣", name: "clubs" },
};

/**
 * Returns a card with its suit as a symbol, such as "A♥".
 * The variation selector keeps a phone from drawing the suit as an emoji.
 * @param {string} card
 */
export const formatCard = (card) => `${card[0]}${SUITS[card[1]].symbol}\ufe0e`;

/**
 * Returns a card's name for a screen reader, such as "10 of hearts".
 * @param {string} card
 */
export const cardName = (card) => `${card[0] === "T" ? 10 : card[0]} of ${SUITS[card[1]].name}`;

/**
 * Splits a text such as "AhKd" into its cards.
 * It returns null for any other way of writing them, which only the server can read.
 * @param {string} text
 */
export const splitCards = (text) =>
  /^([2-9TJQKA][cdhs])*$/.test(text) ? [...(text.match(/../g) ?? [])] : null;

/**
 * Makes a span of coloured text for each card in a text such as "AhKd".
 * @param {string} text
 */
export const makeCardSpans = (text) =>
  (splitCards(text) ?? []).map((card) => span(`card-text ${card[1]}`, formatCard(card)));

/**
 * Makes a picture of each card, and then an empty slot for each that is still to come.
 * @param {string[]} cards a blank one is an empty slot too
 * @param {number} slotCount the number of cards and empty slots together
 */
export function makeCardFaces(cards, slotCount = 0) {
  const slots = Array.from({ length: Math.max(slotCount, cards.length) }, (_, slot) => cards[slot]);
  return slots.map((card) =>
    card ? span(`face ${card[1]}`, formatCard(card)) : span("face undealt"),
  );
}

/**
 * Fills a grid with a button for each card, in a row for each suit, and returns the buttons.
 * A button's `name` is its card.
 * @param {HTMLElement} grid
 * @param {string[]} deck
 * @param {(card: string) => void} onPick is not called for a button that has `aria-disabled`
 */
export function layOutDeck(grid, deck, onPick) {
  const cards = Object.keys(SUITS).flatMap((suit) => deck.filter((card) => card[1] === suit));
  const cardButtons = cards.map((card) => {
    const pickCard = () => {
      if (cardButton.ariaDisabled !== "true") onPick(card);
    };
    const properties = { name: card, className: card[1], ariaLabel: cardName(card) };
    const cardButton = button(formatCard(card), pickCard, properties);
    return cardButton;
  });
  fillButtonGrid(grid, cardButtons, deck.length / 4);
  return cardButtons;
}
