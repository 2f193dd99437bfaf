// The calculator screen. Every change asks the server one question, and the parts of the answer
// fill the panels as they arrive.

import { Asker } from "../app/ask.js";
import { setup } from "../app/setup.js";
import { changeState, FRESH, state } from "../app/state.js";
import { renderBlocks } from "../widgets/blocks.js";
import { byId, byIdAs, makePlaceholder } from "../widgets/dom.js";
import { appendTextFields, firstError } from "../widgets/fields.js";
import { RangeEditor } from "../widgets/range-editor.js";
import { showErrorToast } from "../widgets/toast.js";
import { seatName, setFieldText } from "./card-fields.js";
import { setDealTarget } from "./deck.js";
import { showEquityGraph } from "./equity-graph.js";
import { showFigures, showNoFigures } from "./figures.js";
import { HandClassesPanel } from "./hand-classes.js";
import { showNextCards } from "./next-card.js";
import { SavedRanges } from "./saved-ranges.js";
import { setShellCommand } from "./sharing.js";
import * as spot from "./spot.js";
import { spotOf } from "./spot-state.js";

/** @typedef {import("../widgets/range-editor.js").ParsedRange} ParsedRange */

/**
 * The reason why a panel has nothing to show.
 * @typedef {{empty: string}} EmptyPanel
 */

/**
 * One part of the server's answer.
 * @typedef {object} AnswerPart
 * @property {spot.SpotReading & {range: ParsedRange | null}} [reading] with the chosen seat's range
 * @property {import("./figures.js").Figures | {error?: string}} [figures]
 * @property {import("../widgets/blocks.js").Block[]} [details]
 * @property {import("./hand-classes.js").Breakdown | EmptyPanel} [hits]
 * @property {import("./equity-graph.js").EquityDistribution | EmptyPanel} [spread]
 * @property {import("./next-card.js").NextCardEquities | EmptyPanel} [next]
 * @property {string} [error]
 */

/** The panels' names, each of which is both a key of the answer and an element's id. */
const PANELS = /** @type {const} */ (["figures", "details", "hits", "spread", "next"]);

/** What each panel shows if the answer has no part for it. */
const EMPTY_PARTS = {
  details: [],
  hits: { empty: "Deal a flop to see the made hands and draws, and to filter by them" },
  spread: { empty: "Give a seat a range to see how its equity is spread" },
  next: { empty: "On a flop or a turn, this shows the equity after each next card" },
};

const screen = byId("calculator");
const asker = new Asker(screen);
const editor = new RangeEditor(byId("editor"), "equity");
const savedRanges = new SavedRanges(byId("library"), editor);
const handClasses = new HandClassesPanel(editor);
const gameSelect = byIdAs("game", HTMLSelectElement);
const amountFields = appendTextFields(byId("chips"), [
  ["pot", "Pot, with the bet", "150"],
  ["call", "To call", "50"],
  ["stacks", "Or all in: the stacks behind", "25, 100, 60"],
  ["bets", "The bets in front of them", "1, 2.5, 0"],
  ["middle", "The rest of the pot", "15"],
  ["prizes", "Tournament prizes", "50, 30, 20"],
  ["others", "Stacks not in the hand", "12, 1"],
]);

// Seats move up when one is removed, so each new seating starts the editor's undo histories afresh.
let seating = { seats: 0, number: 0 };

for (const [name, game] of Object.entries(setup.games))
  gameSelect.add(new Option(game.title, name));
gameSelect.onchange = () => changeState({ game: gameSelect.value });
byId("reset").onclick = () => {
  changeState({ ...spotOf(FRESH), game: state.game });
  setDealTarget(0);
  spot.update();
};

/** Redraws the screen from the state, and asks for new figures if the spot has changed. */
export function update() {
  const { chosen, game, seats } = state;
  const chosenName = seatName(chosen);
  if (seats.length !== seating.seats) seating = { seats: seats.length, number: seating.number + 1 };
  gameSelect.value = game;
  spot.update();
  amountFields.update();
  screen.classList.toggle("no-board", !setup.games[game].board);
  for (const label of screen.querySelectorAll(".chosen-seat")) label.textContent = chosenName;
  editor.setSource({
    key: `${chosen} of seating ${seating.number} in ${game}`,
    title: chosen === 0 ? "Your range" : `${chosenName}'s range`,
    game,
    text: seats[chosen],
    setText: (text, gesture) => setFieldText(chosen, text.replace(/^none(\n|$)/, ""), gesture),
  });
  savedRanges.update();
  calculate();
}

/**
 * Asks the server about the spot, and shows the answer.
 * A panel's old content is dimmed until its part arrives, and cleared if that never does.
 */
async function calculate() {
  const question = { ask: "calculate", ...spotOf(state) };
  if (!asker.isNew(question)) return;
  const stalePanels = new Set(PANELS);
  const dimStalePanels = () => {
    for (const name of PANELS) screen.classList.toggle(`stale-${name}`, stalePanels.has(name));
  };
  /** @type {string | undefined} */
  let error;
  setShellCommand("");
  dimStalePanels();
  const isComplete = await asker.ask(question, (/** @type {AnswerPart} */ part) => {
    error = part.error ?? error;
    if (part.reading) error ??= firstError(part.reading.messages);
    showPart(part);
    for (const name of PANELS) if (name in part) stalePanels.delete(name);
    dimStalePanels();
  });
  if (!isComplete) return;
  // An error is shown in place of the figures, unless those arrived before it.
  if (error && !stalePanels.has("figures")) showErrorToast(error);
  const emptyParts = { ...EMPTY_PARTS, figures: { error } };
  for (const name of stalePanels) showPart({ [name]: emptyParts[name] });
  stalePanels.clear();
  dimStalePanels();
}

/**
 * Passes a part of the answer to the panels that it is for.
 * @param {AnswerPart} part
 */
function showPart({ reading, figures, details, hits, spread, next }) {
  if (reading) {
    spot.showReading(reading);
    amountFields.showMessages(reading.messages);
    editor.showRange(reading.range);
    editor.showMessage(reading.messages[`seat${state.chosen}`]);
  }
  if (figures && "shares" in figures) {
    showFigures(figures);
    spot.showEquities(figures.equities);
    setShellCommand(figures.command);
  } else if (figures) {
    showNoFigures(figures.error);
    spot.showEquities([]);
  }
  if (details) {
    const elements = details.length
      ? renderBlocks(details)
      : [makePlaceholder("Every player's figures, the side pots and the blockers come here")];
    byId("details").replaceChildren(...elements);
  }
  if (hits) handClasses.show(hits);
  if (spread) showEquityGraph(spread, editor);
  if (next) showNextCards(next);
}
