// The Tournament screen: what the stacks are worth, and which hands shove and call. Editing a range
// fixes it, and the other ranges become the best reply.

import { Asker } from "../app/ask.js";
import { changeState, state } from "../app/state.js";
import { renderBlocks } from "../widgets/blocks.js";
import {
  button,
  byId,
  byIdAs,
  div,
  make,
  replaceKeepingFocus,
  toSentence,
} from "../widgets/dom.js";
import { appendTextFields, firstError } from "../widgets/fields.js";
import { RangeEditor } from "../widgets/range-editor.js";
import { fixedRanges, selectedDecisions, setFixedRange } from "./decisions.js";
import { makeMatrix } from "./matrix.js";
import * as stacks from "./stacks.js";

/** @typedef {import("./decisions.js").Decision} Decision */

/**
 * The server's answer, or one part of it.
 * @typedef {object} Answer
 * @property {stacks.TableReading} [reading]
 * @property {Record<string, Decision>} [decisions] by "BTN" for a shove, or "BTN,BB" for a call
 * @property {import("../widgets/blocks.js").Block[]} [method]
 * @property {string} [error]
 */

const screen = byId("tournament");
const asker = new Asker(screen);
const stakesFields = appendTextFields(byId("stakes"), [
  ["blinds", "Blinds", "100/200"],
  ["ante", "Ante", "0"],
  ["bb_ante", "Big-blind ante", "0"],
  ["payouts", "Prizes, from first place down", "none: play for chips"],
  ["field", "Stacks at other tables", "none"],
]);
const shovePanel = makeRangePanel(byId("shover"));
const callPanel = makeRangePanel(byId("caller"));
const releaseAllButton = byIdAs("release-all", HTMLButtonElement);
/**
 * The last answer that arrived whole.
 * @type {Answer}
 */
let answer = {};

releaseAllButton.onclick = () => changeState({ fixed: [] });

/**
 * Builds a range editor in an element, with a button that releases a fixed range.
 * @param {HTMLElement} root
 */
function makeRangePanel(root) {
  const releaseButton = button("Release", () => editor.replaceText(""), { className: "primary" });
  const editor = new RangeEditor(root, "gain", releaseButton);
  return { root, editor, releaseButton };
}

/** Redraws the screen from the state, and asks for a new solution if the table has changed. */
export function update() {
  stacks.update();
  releaseAllButton.disabled = !state.fixed.length;
  stakesFields.update();
  const { table, blinds, ante, bb_ante, payouts, field } = state;
  const fixed = fixedRanges();
  const question = { ask: "tournament", table, blinds, ante, bb_ante, payouts, field, fixed };
  if (asker.isNew(question)) solve(question);
  drawSolution();
}

/**
 * Asks the server for a solution, and dims the old one until it arrives.
 * @param {import("../app/ask.js").Question} question
 */
async function solve(question) {
  /** @type {Answer} */
  const newAnswer = {};
  screen.classList.add("stale");
  const isComplete = await asker.ask(question, (/** @type {Answer} */ part) => {
    Object.assign(newAnswer, part);
    if (part.reading) {
      stakesFields.showMessages(part.reading.messages);
      stacks.showReading(part.reading);
    }
  });
  if (!isComplete) return;
  answer = newAnswer;
  screen.classList.remove("stale");
  drawSolution();
}

const isStale = () => screen.matches(".stale");

function drawSolution() {
  const { shove, call } = selectedDecisions();
  drawRangePanel(shovePanel, shove);
  drawRangePanel(callPanel, call);
  if (!isStale()) drawDecisionsPanel();
}

/**
 * Shows one shove or call in a range editor.
 * @param {ReturnType<typeof makeRangePanel>} panel
 * @param {string} key the decision's
 */
function drawRangePanel({ root, editor, releaseButton }, key) {
  const decision = answer.decisions?.[key];
  const fixedText = fixedRanges()[key] ?? "";
  const isFixed = fixedText !== "";
  const [shover, caller] = key.split(",");
  releaseButton.hidden = !isFixed;
  root.classList.toggle("fixed-range", isFixed);
  editor.setSource({
    key,
    title: decision?.title ?? (caller ? `${caller} calls ${shover}` : `${shover} shoves`),
    game: "holdem",
    text: fixedText,
    defaultText: decision?.text,
    setText: (text, gesture) => setFixedRange(key, text, gesture),
  });
  // An older solution must not paint over a range that the user has fixed since.
  if (!isStale() || !isFixed) editor.showRange(decision?.range ?? null);
  editor.showHeatmap(decision?.grid);
  editor.showMessage(answer.reading?.messages[key] ?? { note: describeRange(decision, isFixed) });
}

/**
 * Returns the note that says whether a decision's range is forced, fixed or solved.
 * @param {Decision | undefined} decision
 * @param {boolean} isFixed
 */
function describeRange(decision, isFixed) {
  if (decision && !decision.grid) return "it has nothing more to put in, so it always plays";
  if (isFixed) return "held to this range. The rest is the best reply";
  return "solved. Paint or type a range to hold it";
}

/** Shows the matrix of shoves and calls, or the error that prevented a solution. */
function drawDecisionsPanel() {
  const { decisions, method = [], reading, error } = answer;
  const panel = byId("decisions");
  if (decisions) {
    replaceKeepingFocus(panel, makeMatrix(decisions), div("blocks", ...renderBlocks(method)));
  } else {
    const message = error ?? firstError(reading?.messages ?? {}) ?? "";
    panel.replaceChildren(make("p", { className: "error" }, toSentence(message)));
  }
}
