// Starts the page, and shows the screen that the state names.

import { server } from "./app/ask.js";
import { setup } from "./app/setup.js";
import { change, follow, state } from "./app/state.js";
import * as calculator from "./calculator/calculator.js";
import * as hands from "./hands/hands.js";
import * as tournament from "./tournament/tournament.js";
import { byId } from "./widgets/dom.js";

/** @type {Record<string, {update: () => void}>} */
const SCREENS = { calculator, hands, tournament };
const tabs = [...document.querySelectorAll("nav button")].filter(
  (own) => own instanceof HTMLElement,
);

/** Why the screens have no way to show a link's state. @param {import("./app/state.js").State} own */
function faultOf({ screen, game, seats, chosen, opponents, boards, table, fixed }) {
  const fits = {
    screen: Object.hasOwn(SCREENS, screen),
    game: Object.hasOwn(setup.games, game),
    seats: seats.length <= setup.limits.seats,
    chosen: chosen < seats.length,
    opponents: opponents <= setup.limits.opponents,
    boards: boards === 1 || boards === 2,
    table: table.length >= 2 && table.length <= setup.positions.length,
    fixed: fixed.every((own) => own.includes("=")),
  };
  const part = Object.entries(fits).find(([, does]) => !does)?.[0];
  return part ? `its part "${part}" cannot be read` : "";
}

function draw() {
  for (const name of Object.keys(SCREENS)) byId(name).hidden = name !== state.screen;
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.screen === state.screen ? "page" : null;
  const spot = [state.seats.join(" vs "), state.board].filter(Boolean).join(" on ").slice(0, 80);
  const title = state.screen === "calculator" ? spot : byId(state.screen).ariaLabel;
  document.title = title ? `${title} – pokerodds` : "pokerodds"; // which a bookmark takes
  SCREENS[state.screen].update();
}

const theme = document.documentElement.style;
theme.colorScheme = localStorage.getItem("theme") ?? "";
byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  theme.colorScheme = (theme.colorScheme || system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", theme.colorScheme === system ? "" : theme.colorScheme);
};

for (const tab of tabs) tab.onclick = () => change({ screen: tab.dataset.screen });
server.addEventListener("back", () => setTimeout(draw)); // once every Asker has forgotten
follow(faultOf, draw);
