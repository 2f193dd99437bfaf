// What the server tells the page of poker, once.

import { ask, server } from "./ask.js";

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {number} hole
 * @property {number} board
 * @property {string[]} deck from the ace of spades down
 * @property {boolean} hasGrid
 * @property {boolean} hasOrder whether "the top 15%" means something
 */

/**
 * @typedef {object} Setup
 * @property {Record<string, Game>} games
 * @property {string[]} combos the cards of each; elsewhere a combo is its place here
 * @property {string[]} hands the starting hands, row by row
 * @property {Record<string, number[]>} cells the combos of each
 * @property {string[]} positions at a full table
 * @property {{seats: number, opponents: number, bytes: number}} limits
 */

/** @type {Setup} */
export const setup = await new Promise((resolve) => {
  const load = () =>
    ask({ ask: "setup" }, (/** @type {Setup} */ part) => part.games && resolve(part));
  server.addEventListener("back", load, { once: true });
  load();
});
