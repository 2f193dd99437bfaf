// The Next card panel: a deck that shows the chosen seat's equity after each turn or river card.

import { setup } from "../app/setup.js";
import { state } from "../app/state.js";
import { renderBlocks } from "../widgets/blocks.js";
import { cardName, layOutDeck } from "../widgets/cards.js";
import { byId, div, make, makePlaceholder } from "../widgets/dom.js";
import { makeLegend, setHeatmapColours } from "../widgets/heatmap.js";
import { cardsOf, setFieldText } from "./card-fields.js";

/**
 * The chosen seat's equity after each card that can come next.
 * @typedef {object} NextCardEquities
 * @property {import("../widgets/heatmap.js").Heatmap} grid by card
 * @property {string} method
 * @property {import("../widgets/blocks.js").Block[]} outs
 */

const panel = byId("next");
const deckGrid = make("div", { className: "deck", role: "group", ariaLabel: "Next card" });
const notes = div("blocks");
/** @type {HTMLButtonElement[]} */
let cardButtons = [];

/**
 * Adds a card to the board, unless the panel still shows the answer for an earlier spot.
 * @param {string} card
 */
function dealToBoard(card) {
  if (byId("calculator").matches(".stale-next")) return;
  setFieldText("board", [...cardsOf("board"), card].join(""));
}

/**
 * Shows the equity after each next card, or why there is none to show.
 * @param {NextCardEquities | {empty: string}} equities
 */
export function showNextCards(equities) {
  if ("empty" in equities) {
    if (deckGrid.matches(":focus-within")) panel.focus();
    return panel.replaceChildren(makePlaceholder(equities.empty));
  }
  const { grid: heatmap, method, outs } = equities;
  const { deck } = setup.games[state.game];
  if (cardButtons.length !== deck.length) {
    cardButtons = layOutDeck(deckGrid, deck, dealToBoard);
    for (const cardButton of cardButtons) cardButton.append(make("small"));
  }
  for (const cardButton of cardButtons) {
    const cell = heatmap.cells[cardButton.name];
    const name = cardName(cardButton.name);
    setHeatmapColours(cardButton, cell);
    cardButton.ariaDisabled = String(!cell);
    cardButton.ariaLabel = cell ? `Deal the ${name}: ${cell.text}%` : name;
    if (cardButton.lastChild) cardButton.lastChild.textContent = cell?.text ?? "";
  }
  const caption = `${heatmap.caption} ${heatmap.meaning} Click one to deal it. ${method}`;
  notes.replaceChildren(
    makeLegend(heatmap),
    make("p", { className: "hint" }, caption),
    ...renderBlocks(outs),
  );
  if (!deckGrid.isConnected) panel.replaceChildren(deckGrid, notes);
}
