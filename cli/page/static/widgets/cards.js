// Cards in four colours, and decks to pick from.

import { button, layOut, span } from "./dom.js";

/** @type {Record<string, [string, string]>} */
const SUITS = {
  s: ["♠", "spades"],
  h: ["♥", "hearts"],
  d: ["♦", "diamonds"],
  c: ["♣", "clubs"],
};

/** The selector keeps a phone from drawing the suit as an emoji. @param {string} card */
export const cardText = (card) => `${card[0]}${SUITS[card[1]][0]}\ufe0e`;

/** @param {string} card */
export const cardName = (card) => `${card[0] === "T" ? 10 : card[0]} of ${SUITS[card[1]][1]}`;

/** Only cards as the page and the server write them; null for any other text. @param {string} text */
export const plainCards = (text) =>
  /^([2-9TJQKA][cdhs])*$/.test(text) ? [...(text.match(/../g) ?? [])] : null;

/** As coloured text. @param {string} text */
export const inkedCards = (text) =>
  (plainCards(text) ?? []).map((card) => span(`ink ${card[1]}`, cardText(card)));

/** With gaps for those that are still to come. @param {string[]} cards @param {number} places */
export function faces(cards, places = 0) {
  const gaps = Array.from({ length: places - cards.length }, () => span("face gap"));
  return [...cards.map((card) => span(`face ${card[1]}`, cardText(card))), ...gaps];
}

/**
 * Fills a grid with a row for each suit.
 * @param {HTMLElement} grid @param {string[]} deck @param {(card: string) => void} pick
 */
export function layOutDeck(grid, deck, pick) {
  const rows = Object.keys(SUITS).flatMap((suit) => deck.filter((card) => card[1] === suit));
  const buttons = rows.map((card) => {
    const own = button(cardText(card), () => own.ariaDisabled === "true" || pick(card));
    return Object.assign(own, { name: card, className: card[1], ariaLabel: cardName(card) });
  });
  layOut(grid, buttons, deck.length / 4);
  return buttons;
}
