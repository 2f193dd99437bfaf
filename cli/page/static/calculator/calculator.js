// The first screen. Every change asks one question, whose parts fill the panels as they come.

import { Asker, ask } from "../app/ask.js";
import { setup } from "../app/setup.js";
import { change, FRESH, linkOf, state } from "../app/state.js";
import { colour, drawBlocks, legend } from "../widgets/blocks.js";
import { cardName, layOutDeck } from "../widgets/cards.js";
import { chart } from "../widgets/chart.js";
import {
  byId,
  div,
  download,
  emptyState,
  find,
  make,
  sentence,
  span,
  toast,
} from "../widgets/dom.js";
import { Editor } from "../widgets/editor.js";
import { firstError, textFields } from "../widgets/fields.js";
import { HitsPanel } from "./hits.js";
import { Library } from "./library.js";
import * as spot from "./spot.js";

/** @typedef {import("../widgets/blocks.js").Block} Block */
/** @typedef {import("../widgets/blocks.js").Heats} Heats */
/** @typedef {import("../app/state.js").State} State */
/** @typedef {{empty: string}} Empty */
/**
 * @typedef {object} Figures
 * @property {[string, string][]} shares
 * @property {string[]} equities
 * @property {boolean} exact
 * @property {string} method
 * @property {string} verdict
 * @property {string} command
 */
/** @typedef {{curves: Record<string, import("../widgets/chart.js").Points>, method: string, grid: Heats | null, combos: Record<string, string>}} Spread */
/** @typedef {{grid: Heats, method: string, outs: Block[]}} Next */
/**
 * @typedef {object} Answer
 * @property {Parameters<typeof spot.show>[0] & {range: import("../widgets/editor.js").Hands | null}} [reading]
 * @property {Figures | {error?: string}} [figures]
 * @property {Block[]} [details]
 * @property {import("./hits.js").Hits | Empty} [hits]
 * @property {Spread | Empty} [spread]
 * @property {Next | Empty} [next]
 * @property {string} [error]
 */

const PANELS = /** @type {const} */ (["figures", "details", "hits", "spread", "next"]);
const LESSONS = {
  details: [],
  hits: { empty: "Deal a flop to see the made hands and draws, and to filter by them" },
  spread: { empty: "Give a seat a range to see how its equity is spread" },
  next: { empty: "On a flop or a turn, this shows the equity after each next card" },
};

const screen = byId("calculator");
const asker = new Asker(screen);
const editor = new Editor(byId("editor"), "equity");
const library = new Library(byId("library"), editor);
const hitsPanel = new HitsPanel(editor);
const games = find("game", HTMLSelectElement);
const chips = textFields(byId("chips"), [
  ["pot", "Pot, with the bet", "150"],
  ["call", "To call", "50"],
  ["stacks", "Or all in: the stacks behind", "25, 100, 60"],
  ["bets", "The bets in front of them", "1, 2.5, 0"],
  ["middle", "The rest of the pot", "15"],
  ["prizes", "Tournament prizes", "50, 30, 20"],
  ["others", "Stacks not in the hand", "12, 1"],
]);
let command = "";

/** The calculator's part of a state. @param {State} own */
export function spotOf(own) {
  const { game, seats, opponents, chosen, street, board, boards, second, dead } = own;
  const { pot, call, stacks, bets, middle, prizes, others } = own;
  const cards = { game, seats, opponents, chosen, street, board, boards, second, dead };
  return { ...cards, pot, call, stacks, bets, middle, prizes, others };
}

spot.start();
games.append(...Object.entries(setup.games).map(([name, game]) => new Option(game.title, name)));
games.onchange = () => change({ game: games.value });
byId("reset").onclick = () => {
  change({ ...spotOf(FRESH), game: state.game });
  spot.aim(0);
  spot.update();
};
byId("copy").onclick = () =>
  navigator.clipboard.writeText(command).then(
    () => toast("the command is copied"),
    () => toast("the browser did not allow copying", true),
  );
byId("handout").onclick = () => {
  const link = new URL(`#${linkOf({ ...FRESH, ...spotOf(state) })}`, location.href).href;
  /** @param {{text?: string, error?: string}} part */
  const take = (part) => {
    if (part.text) download("spot.html", part.text);
    else toast(part.error ?? "", true);
  };
  ask({ ask: "handout", ...spotOf(state), link }, take, {
    onProgress: () => toast("working on the file"),
  });
};

export function update() {
  const { chosen, game, seats } = state;
  const name = spot.seatName(chosen);
  games.value = game;
  spot.update();
  chips.update();
  screen.classList.toggle("no-board", !setup.games[game].board);
  for (const own of screen.querySelectorAll(".whose")) own.textContent = name;
  editor.point({
    key: `${chosen} of ${seats.length} in ${game}`,
    title: chosen ? `${name}'s range` : "Your range",
    game,
    text: seats[chosen],
    write: (text, gesture) => spot.write(chosen, text === "none" ? "" : text, gesture),
  });
  library.update();
  calculate();
}

/** What an older question left is dimmed until its part comes, and cleared if that never does. */
async function calculate() {
  const question = { ask: "calculate", ...spotOf(state) };
  if (!asker.isNew(question)) return;
  const awaited = new Set(PANELS);
  const mark = () => {
    for (const name of PANELS) screen.classList.toggle(`stale-${name}`, awaited.has(name));
  };
  /** @type {string | undefined} */
  let fault;
  setCommand("");
  mark();
  const isWhole = await asker.ask(question, (/** @type {Answer} */ part) => {
    fault = part.error ?? fault ?? (part.reading && firstError(part.reading.messages));
    show(part);
    for (const name of PANELS) if (name in part) awaited.delete(name);
    mark();
  });
  if (!isWhole) return;
  const blank = { ...LESSONS, figures: { error: fault } };
  if (fault && !awaited.has("figures")) toast(fault, true);
  for (const name of awaited) show({ [name]: blank[name] });
  awaited.clear();
  mark();
}

/** @param {Answer} part */
function show({ reading, figures, details, hits, spread, next }) {
  if (reading) {
    spot.show(reading);
    chips.show(reading.messages);
    editor.show(reading.range);
    editor.tell(reading.messages[`seat${state.chosen}`]);
  }
  if (figures) showFigures(figures);
  if (details) {
    const blocks = details.length
      ? drawBlocks(details)
      : [emptyState("Every player's figures, the side pots and the blockers come here")];
    byId("details").replaceChildren(...blocks);
  }
  if (hits) hitsPanel.show(hits);
  if (spread) showSpread(spread);
  if (next) showNext(next);
}

/** @param {string} text */
function setCommand(text) {
  command = text;
  for (const id of ["copy", "handout"]) find(id, HTMLButtonElement).disabled = !text;
}

/** @param {Figures | {error?: string}} figures */
function showFigures(figures) {
  if (!("shares" in figures)) {
    const lesson = [
      make("h2", {}, "Pick your cards from the deck."),
      make(
        "p",
        {},
        "Then deal a board, set the opponents, or paint a range. Every figure follows at once.",
      ),
    ];
    const fault = make("p", { className: "error" }, sentence(figures.error ?? ""));
    byId("figures").replaceChildren(div("lesson", ...(figures.error ? [fault] : lesson)));
    return spot.showEquities([]);
  }
  const shares = figures.shares.map(([name, own], at) =>
    div("share", span("hint", at ? name : "Your equity"), make("b", {}, own)),
  );
  const badge = span(
    figures.exact ? "badge" : "badge sampled",
    figures.exact ? "Exact" : "Sampled",
  );
  const method = span(
    "hint",
    figures.method.replace(/^(Exact\.|Sampled:) ?/, "") ||
      "Every deal is counted. A tie is not a win.",
  );
  const notes = div(
    "notes",
    make("p", { className: "verdict" }, sentence(figures.verdict)),
    make("p", {}, badge, " ", method),
  );
  byId("figures").replaceChildren(...shares, notes);
  spot.showEquities(figures.equities);
  setCommand(figures.command);
}

/** @param {Spread | Empty} spread */
function showSpread(spread) {
  if ("empty" in spread) {
    editor.annotate(null);
    return byId("spread").replaceChildren(emptyState(spread.empty));
  }
  editor.annotate(spread.grid, spread.combos);
  const series = Object.entries(spread.curves).map(([seat, points]) => ({
    name: spot.seatName(Number(seat)),
    colour: Number(seat),
    points,
  }));
  const label = "Equity of each range's hands, from its best to its worst.";
  const caption = make("p", { className: "hint" }, `${label} ${spread.method}`);
  byId("spread").replaceChildren(chart(series, label, true), caption);
}

const nextDeck = make("div", { className: "deck heat", role: "group", ariaLabel: "Next card" });
const nextNotes = div("blocks");
/** @type {HTMLButtonElement[]} */
let nextCards = [];

/** @param {Next | Empty} next */
function showNext(next) {
  if ("empty" in next) {
    if (nextDeck.matches(":focus-within")) byId("next").focus();
    return byId("next").replaceChildren(emptyState(next.empty));
  }
  const { deck } = setup.games[state.game];
  const deal = (/** @type {string} */ card) =>
    screen.matches(".stale-next") || spot.dealToBoard(card);
  if (nextCards.length !== deck.length) {
    nextCards = layOutDeck(nextDeck, deck, deal);
    for (const card of nextCards) card.append(make("small"));
  }
  for (const card of nextCards) {
    const heat = next.grid.cells[card.name];
    colour(card, heat).ariaDisabled = String(!heat);
    card.ariaLabel = heat ? `Deal the ${cardName(card.name)}: ${heat.text}%` : cardName(card.name);
    if (card.lastChild) card.lastChild.textContent = heat?.text ?? "";
  }
  const words = `${next.grid.caption} ${next.grid.meaning} Click one to deal it. ${next.method}`;
  nextNotes.replaceChildren(
    legend(next.grid),
    make("p", { className: "hint" }, words),
    ...drawBlocks(next.outs),
  );
  if (!nextDeck.isConnected) byId("next").replaceChildren(nextDeck, nextNotes);
}
