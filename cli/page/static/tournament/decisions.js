// Reads and writes the shove-or-fold decisions in the state. A decision's key is the positions that
// are all in and then the one to decide: "BTN" for a shove, "BTN,BB" for a call of it, and so on.

import { setup } from "../app/setup.js";
import { changeState, state } from "../app/state.js";
import { showToast } from "../widgets/toast.js";

/**
 * One decision in a list of them.
 * @typedef {object} Summary
 * @property {string} key
 * @property {string} title
 * @property {string} percent the share of hands that go all in
 */

/**
 * The server's solution for one decision.
 * @typedef {object} Decision
 * @property {string} title
 * @property {string} text the range of the hands that go all in
 * @property {import("../widgets/range-editor.js").ParsedRange} range
 * @property {import("../widgets/heatmap.js").Heatmap | null} grid each hand's gain over folding;
 *   null if the seat cannot fold
 * @property {string} chance how often it comes up
 */

/** Returns the positions at the table, in the order that they are dealt. */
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
 * Says which fixed ranges have been dropped, and why.
 * @param {Record<string, string>} reasons by decision
 */
export function reportDropped(reasons) {
  const notes = Object.entries(reasons).map(
    ([key, why]) => `The hold on ${key} is dropped: ${why}.`,
  );
  if (notes.length) showToast(notes.join(" "));
}

/**
 * Takes a seat from the table. The seats before it move up a position, and their ranges with them.
 * @param {number} removed its index
 */
export function removeSeat(removed) {
  const before = tablePositions();
  const movedUp = (/** @type {string} */ position) => {
    const index = before.indexOf(position);
    return index >= 0 && index < removed ? before[index + 1] : position;
  };
  const hasRemoved = (/** @type {string} */ key) => key.split(",").includes(before[removed]);
  const renamed = (/** @type {string} */ key) => key.split(",").map(movedUp).join(",");
  const holds = Object.entries(fixedRanges());
  const dropped = holds.filter(([key]) => hasRemoved(key));
  const kept = holds.filter(([key]) => !hasRemoved(key));
  changeState({
    table: state.table.toSpliced(removed, 1),
    bounties: state.bounties.toSpliced(removed, 1),
    opener: hasRemoved(state.opener) ? "" : renamed(state.opener),
    decision: renamed(state.decision),
    fixed: kept.map(([key, text]) => `${renamed(key)}=${text}`),
  });
  reportDropped(Object.fromEntries(dropped.map(([key]) => [key, "its seat is gone"])));
}
