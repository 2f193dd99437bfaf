// The games, combos, positions and limits, which are fetched once. Importing this waits for them.

/**
 * What the page needs to know of a poker variant.
 * @typedef {object} Game
 * @property {string} title
 * @property {number} hole the number of cards that a player holds
 * @property {number} board the number of cards on a full board, or 0 if there is none
 * @property {string[]} deck from the ace of spades down
 * @property {boolean} hasGrid whether its ranges fit the grid of two-card starting hands
 * @property {boolean} hasOrder whether its hands are ranked, so that "the top 15%" has a meaning
 */

/**
 * The server's constants.
 * @typedef {object} Setup
 * @property {Record<string, Game>} games
 * @property {string[]} combos such as "AhKh"; elsewhere a combo is an index into this list
 * @property {string[]} hands the starting hands, such as "AKs", in the grid's order
 * @property {Record<string, number[]>} cells the combos of each starting hand
 * @property {string[]} positions those at a full table, ending with the big blind
 * @property {{seats: number, opponents: number, bytes: number}} limits
 */

/** @type {Setup} */
export const setup = await (await fetch(new URL("../setup.json", import.meta.url))).json();
