// Starts the page, and shows the screen that the state names.

import { connection } from "./app/connection.js";
import { setup } from "./app/setup.js";
import { changeState, followAddress, state } from "./app/state.js";
import { startTheme } from "./app/theme.js";
import * as calculator from "./calculator/calculator.js";
import * as hands from "./hands/hands.js";
import * as tournament from "./tournament/tournament.js";
import { byId } from "./widgets/dom.js";

/** @type {Record<string, {update: () => void}>} */
const SCREENS = { calculator, hands, tournament };
const tabs = [...document.querySelectorAll("nav button")].filter(
  (tab) => tab instanceof HTMLElement,
);

/**
 * Throws an error if a link's state has a value that the screens cannot show.
 * @param {import("./app/state.js").State} linkedState
 */
function validateState({ screen, game, seats, chosen, opponents, boards, table, fixed }) {
  const isValid = {
    screen: Object.hasOwn(SCREENS, screen),
    game: Object.hasOwn(setup.games, game),
    seats: seats.length <= setup.limits.seats,
    chosen: chosen < seats.length,
    opponents: opponents <= setup.limits.opponents,
    boards: boards === 1 || boards === 2,
    table: table.length >= 2 && table.length <= setup.positions.length,
    fixed: fixed.every((entry) => entry.includes("=")),
  };
  for (const [key, valid] of Object.entries(isValid)) {
    if (!valid) throw new Error(`its part "${key}" cannot be read`);
  }
}

/** Shows the current screen, and names it in the document's title for bookmarks. */
function drawScreen() {
  for (const name of Object.keys(SCREENS)) byId(name).hidden = name !== state.screen;
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.screen === state.screen ? "page" : null;
  const spot = [state.seats.join(" vs "), state.board].filter(Boolean).join(" on ").slice(0, 80);
  const title = state.screen === "calculator" ? spot : byId(state.screen).ariaLabel;
  document.title = title ? `${title} – pokerodds` : "pokerodds";
  SCREENS[state.screen].update();
}

startTheme();
for (const tab of tabs) tab.onclick = () => changeState({ screen: tab.dataset.screen });
// The timeout lets every Asker forget its last question first, so that the screen asks again.
connection.addEventListener("reconnect", () => setTimeout(drawScreen));
followAddress(validateState, drawScreen);
