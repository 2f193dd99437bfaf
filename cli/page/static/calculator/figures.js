// The strip at the top of the calculator: the user's equity, the verdict, and whether it is exact.

import { byId, div, make, span, toSentence } from "../widgets/dom.js";

/**
 * The main result for a spot.
 * @typedef {object} Figures
 * @property {[name: string, percent: string][]} shares the user's, starting with the equity
 * @property {string[]} equities each seat's, and then a random opponent's
 * @property {boolean} exact
 * @property {string} method how the result was calculated
 * @property {string} verdict whether a call or an all-in pays
 * @property {string} command the shell command that gives the same result
 */

/**
 * Shows the main result.
 * @param {Figures} figures
 */
export function showFigures({ shares, exact, method, verdict }) {
  const shareElements = shares.map(([name, percent], index) =>
    div("share", span("hint", index === 0 ? "Your equity" : name), make("b", {}, percent)),
  );
  const badge = exact ? span("badge", "Exact") : span("badge sampled", "Sampled");
  const methodDetail = method.replace(/^(Exact\.|Sampled:) ?/, ""); // the badge has that word
  const methodHint = span("hint", methodDetail || "Every deal is counted. A tie is not a win.");
  const notes = div(
    "notes",
    make("p", { className: "verdict" }, toSentence(verdict)),
    make("p", {}, badge, " ", methodHint),
  );
  byId("figures").replaceChildren(...shareElements, notes);
}

/**
 * Shows the error that prevents a result, or how to begin if there is no error.
 * @param {string | undefined} error
 */
export function showNoFigures(error) {
  const message = div("no-figures");
  if (error) {
    message.append(make("p", { className: "error" }, toSentence(error)));
  } else {
    const nextSteps =
      "Then deal a board, set the opponents, or paint a range. Every figure follows at once.";
    message.append(make("h2", {}, "Pick your cards from the deck."), make("p", {}, nextSteps));
  }
  byId("figures").replaceChildren(message);
}
