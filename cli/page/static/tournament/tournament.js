// The Tournament screen: what the stacks are worth, and which hands shove and call. Editing a range
// fixes it, and the other ranges become the best reply.

import { Asker } from "../app/ask.js";
import { changeState, lastGesture, state } from "../app/state.js";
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
import { fixedRanges, reportDropped, setFixedRange } from "./decisions.js";
import { makeHandLine } from "./hand-line.js";
import { makeMatrix } from "./matrix.js";
import * as raise from "./raise.js";
import * as stacks from "./stacks.js";

/** @typedef {import("./decisions.js").Decision} Decision */

/**
 * The solution, as it bears on the decision that is looked at.
 * @typedef {object} Solution
 * @property {import("./hand-line.js").SeatRow[]} line
 * @property {import("./matrix.js").Matrix} matrix
 * @property {Record<string, Decision>} decisions the two that the range editors show, by key
 * @property {import("../widgets/blocks.js").Block[]} method
 * @property {boolean} isFinal false for a first answer, which is still being refined
 */

/**
 * The server's answer, or one part of it.
 * @typedef {object} Answer
 * @property {stacks.TableReading} [reading]
 * @property {Solution} [solution]
 * @property {string} [error]
 */

const screen = byId("tournament");
const asker = new Asker(screen);
const stakesFields = appendTextFields(byId("stakes"), [
  ["blinds", "Blinds", "100/200"],
  ["ante", "Ante", "0"],
  ["bb_ante", "Big-blind ante", "0"],
  ["payouts", "Prizes, from first place down", "none: play for chips"],
  ["field", "Stacks at other tables", "none, or 35x111"],
  ["progressive", "Bounty paid at once", "100%"],
]);
const shovePanel = makeRangePanel(byId("shover"));
const callPanel = makeRangePanel(byId("caller"));
const releaseAllButton = byIdAs("release-all", HTMLButtonElement);
/**
 * The latest answer that has a solution, or has ended without one.
 * @type {Answer}
 */
let answer = {};
let shown = { shove: "SB", call: "SB,BB" }; // the keys of the decisions in the two editors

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
  raise.update();
  screen.classList.toggle("no-bounties", !state.bounties.length);
  const { table, blinds, ante, bb_ante, payouts, field, bounties, progressive } = state;
  const question = {
    ask: "tournament",
    ...{ table, blinds, ante, bb_ante, payouts, field, bounties, progressive },
    ...{ opener: state.opener, raise: state.raise, opening: state.opening },
    ...{ fixed: fixedRanges(), decision: state.decision },
  };
  if (asker.isNew(question)) solve(question);
  drawSolution();
}

/**
 * Asks the server for a solution, and dims the old one until the first arrives.
 * @param {import("../app/ask.js").Question} question
 */
async function solve(question) {
  /** @type {Answer} */
  const newAnswer = {};
  const showAnswer = () => {
    answer = newAnswer;
    shown = answer.reading?.shown ?? shown;
    screen.classList.remove("stale");
    drawSolution();
  };
  screen.classList.add("stale");
  const isComplete = await asker.ask(question, (/** @type {Answer} */ part) => {
    Object.assign(newAnswer, part);
    if (part.reading) showReading(part.reading);
    if (part.solution) showAnswer();
  });
  if (!isComplete) return;
  if (newAnswer.error) newAnswer.solution = undefined; // a first answer that was never refined
  showAnswer();
  dropHolds(newAnswer.reading?.dropped ?? {});
}

/** @param {stacks.TableReading} reading */
function showReading(reading) {
  stakesFields.showMessages(reading.messages);
  raise.showMessages(reading.messages);
  stacks.showReading(reading);
}

/**
 * Takes the holds that no longer apply out of the state, as a part of the change that ended them.
 * @param {Record<string, string>} reasons by decision
 */
function dropHolds(reasons) {
  const fixed = state.fixed.filter((entry) => !Object.hasOwn(reasons, entry.split("=")[0]));
  changeState({ fixed }, lastGesture);
  reportDropped(reasons);
}

const isStale = () => screen.matches(".stale");

function drawSolution() {
  drawRangePanel(shovePanel, shown.shove);
  drawRangePanel(callPanel, shown.call);
  const isRefining = !isStale() && answer.solution?.isFinal === false;
  byId("refining").textContent = isRefining ? "Refining…" : "";
  if (!isStale()) drawDecisionsPanel();
}

/**
 * Shows one shove or call in a range editor.
 * @param {ReturnType<typeof makeRangePanel>} panel
 * @param {string} key the decision's
 */
function drawRangePanel({ root, editor, releaseButton }, key) {
  const decision = answer.solution?.decisions[key];
  const fixedText = fixedRanges()[key] ?? "";
  const isFixed = fixedText !== "";
  releaseButton.hidden = !isFixed;
  root.classList.toggle("fixed-range", isFixed);
  editor.setSource({
    key,
    title: decision?.title ?? `${key.split(",").at(-1)}'s range`,
    game: "holdem",
    text: fixedText,
    defaultText: decision?.text,
    isReadOnly: decision ? !decision.grid : !isFixed,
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
  if (!decision) return "";
  if (!decision.grid) return "it has nothing to add or to call, so it plays every hand";
  const often = `This comes up in ${decision.chance} of hands`;
  if (isFixed) return `held to this range, and the rest is the best reply. ${often}`;
  const status = answer.solution?.isFinal ? "solved" : "a first answer";
  return `${status}. ${often}. Paint or type a range to hold it`;
}

/** Shows the hand and the matrix of shoves and calls, or the error that prevented a solution. */
function drawDecisionsPanel() {
  const { solution, reading, error } = answer;
  const panel = byId("decisions");
  if (solution) {
    const matrix = makeMatrix(solution.matrix, Object.values(shown));
    const method = div("blocks", ...renderBlocks(solution.method));
    replaceKeepingFocus(panel, makeHandLine(solution.line), matrix, method);
  } else {
    const message = error ?? firstError(reading?.messages ?? {}) ?? "";
    panel.replaceChildren(make("p", { className: "error" }, toSentence(message)));
  }
}
