// Reads and writes the shove-or-fold decisions in the state. A decision's key is a position for a
// shove, as in "BTN", or two for a call, as in "BTN,BB" for the big blind's call of the button.

import { setup } from "../app/setup.js";
import { changeState, state } from "../app/state.js";

/**
 * The server's solution for one shove or call.
 * @typedef {object} Decision
 * @property {string} title
 * @property {string} percent the share of hands that shove or call
 * @property {string} text the range of those hands
 * @property {import("../widgets/range-editor.js").ParsedRange} range
 * @property {import("../widgets/heatmap.js").Heatmap | null} grid each hand's gain over folding
 */

/** Returns the positions at the table, in the order that they act. */
export const tablePositions = () => setup.positions.slice(-state.table.length);

/**
 * Returns the ranges that the user has fixed, and that are not solved for, by decision.
 * @returns {Record<string, string>}
 */
export const fixedRanges = () =>
  Object.fromEntries(state.fixed.map((entry) => entry.split(/=(.*)/s)));

/**
 * Fixes the range of a decision.
 * @param {string} key
 * @param {string} text a blank one releases the range, so that it is solved for again
 * @param {import("../app/state.js").Gesture} [gesture]
 */
export function setFixedRange(key, text, gesture) {
  const otherEntries = state.fixed.filter((entry) => !entry.startsWith(`${key}=`));
  changeState({ fixed: text ? [...otherEntries, `${key}=${text}`] : otherEntries }, gesture);
}

/**
 * Returns the keys of the shove and the call that the two range editors show.
 * They are the blinds' if the state names a pair that this table does not have.
 */
export function selectedDecisions() {
  const positions = tablePositions();
  const [shover, caller] = state.decision.split(",").map((name) => positions.indexOf(name));
  const call = shover >= 0 && caller > shover ? state.decision : "SB,BB";
  return { shove: call.split(",")[0], call };
}
