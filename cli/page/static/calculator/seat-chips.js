// The stacks and the bets, which are lists with an amount for each player.

import { state } from "../app/state.js";

/** @typedef {{stacks?: string[], bets?: string[]}} ChipLists */

const LISTS = /** @type {const} */ (["stacks", "bets"]);

/** @type {Map<string, string[]>} */
const amountsByText = new Map();

/**
 * Stores the amounts that the server found in the state's lists.
 * @param {ChipLists} lists
 */
export function setParsedChips(lists) {
  amountsByText.clear();
  for (const name of LISTS) if (lists[name]) amountsByText.set(state[name], lists[name]);
}

/**
 * Returns the change to the state that takes one player's amount out of each list.
 * @param {number} player
 */
export function withoutChipsOf(player) {
  const entries = LISTS.map((name) => {
    const left = amountsByText.get(state[name])?.toSpliced(player, 1);
    if (left) amountsByText.set(left.join(", "), left); // for a second removal before an answer
    return [name, left?.join(", ") ?? state[name]];
  });
  return Object.fromEntries(entries);
}
