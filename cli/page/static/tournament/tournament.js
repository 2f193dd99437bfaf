// The third screen: what stacks are worth, and who shoves and calls. Painting a range holds it.

import { Asker } from "../app/ask.js";
import { setup } from "../app/setup.js";
import { change, state } from "../app/state.js";
import { drawBlocks } from "../widgets/blocks.js";
import { button, byId, div, find, make, redraw, sentence, setText } from "../widgets/dom.js";
import { Editor } from "../widgets/editor.js";
import { firstError, messageLine, onTyping, TYPED, textFields } from "../widgets/fields.js";

/** @typedef {{title: string, percent: string, text: string, range: import("../widgets/editor.js").Hands, grid: import("../widgets/blocks.js").Heats | null}} Decision */
/**
 * @typedef {object} Answer
 * @property {{messages: Record<string, import("../widgets/fields.js").Message>, worth: string[]}} [reading]
 * @property {Record<string, Decision>} [decisions] by "BTN" for a shove, and "BTN,BB" for a call of it
 * @property {import("../widgets/blocks.js").Block[]} [method]
 * @property {string} [error]
 */

const screen = byId("tournament");
const asker = new Asker(screen);
const stakes = textFields(byId("stakes"), [
  ["blinds", "Blinds", "100/200"],
  ["ante", "Ante", "0"],
  ["bb_ante", "Big-blind ante", "0"],
  ["payouts", "Prizes, from first place down", "none: play for chips"],
  ["field", "Stacks at other tables", "none"],
]);
/** @type {Answer} all the parts so far */
let answer = {};

const names = () => setup.positions.slice(-state.table.length);

/** @returns {Record<string, string>} */
const fixed = () => Object.fromEntries(state.fixed.map((own) => own.split(/=(.*)/s)));

/** @param {string} key @param {string} text with none, the range is solved for again @param {object} [gesture] */
function fix(key, text, gesture) {
  const others = state.fixed.filter((own) => !own.startsWith(`${key}=`));
  change({ fixed: text ? [...others, `${key}=${text}`] : others }, gesture);
}

/** The keys of the shove and the call that are on show. */
function shown() {
  const [shover, caller] = state.decision.split(",").map((name) => names().indexOf(name));
  const pair = shover >= 0 && caller > shover ? state.decision : "SB,BB";
  return [pair.split(",")[0], pair];
}

const sides = ["shover", "caller"].map((id, side) => {
  const release = button("Release", () => editor.replace(""), { className: "primary" });
  const editor = new Editor(byId(id), "gain", release);
  return { root: byId(id), editor, release, key: () => shown()[side] };
});

// By position, from the big blind back, so that a seat that is added goes first.
const rows = setup.positions.map((name, at) => {
  const seat = () => state.table.length - setup.positions.length + at;
  const box = make("input", { type: "text", ariaLabel: `Stack of ${name}`, ...TYPED });
  const line = messageLine(box);
  const worth = make("td", { className: "right bold worth" });
  onTyping(box, (text, gesture) => change({ table: state.table.with(seat(), text) }, gesture));
  const entry = make("td", {}, div("entry", box, line.element));
  const element = make("tr", {}, make("th", { scope: "row" }, name), entry, worth);
  return { seat, box, line, worth, element };
});

find("stacks", HTMLTableElement).tBodies[0].append(...rows.map((row) => row.element));
byId("more-stacks").onclick = () => change({ table: [state.table[0], ...state.table] });
byId("fewer-stacks").onclick = () => {
  const kept = state.fixed.filter((own) => own.split(/[,=]/)[0] !== names()[0]);
  change({ table: state.table.slice(1), fixed: kept });
};
byId("release-all").onclick = () => change({ fixed: [] });

export function update() {
  const { table, blinds, ante, bb_ante, payouts, field } = state;
  for (const { seat, box, element } of rows) {
    element.hidden = seat() < 0;
    setText(box, table[seat()] ?? "");
  }
  find("more-stacks", HTMLButtonElement).disabled = table.length >= setup.positions.length;
  find("fewer-stacks", HTMLButtonElement).disabled = table.length <= 2;
  find("release-all", HTMLButtonElement).disabled = !state.fixed.length;
  stakes.update();
  const question = {
    ask: "tournament",
    table,
    blinds,
    ante,
    bb_ante,
    payouts,
    field,
    fixed: fixed(),
  };
  if (asker.isNew(question)) solve(question);
  draw();
}

/** @param {import("../app/ask.js").Question} question */
async function solve(question) {
  /** @type {Answer} */
  const parts = {};
  screen.classList.add("stale");
  const isWhole = await asker.ask(question, (/** @type {Answer} */ part) => {
    Object.assign(parts, part);
    if (part.reading) showReading(part.reading);
  });
  if (!isWhole) return;
  answer = parts;
  screen.classList.remove("stale");
  draw();
}

/** @param {NonNullable<Answer["reading"]>} reading */
function showReading({ messages, worth }) {
  stakes.show(messages);
  for (const row of rows) {
    row.line.show(messages[`stack${row.seat()}`]);
    row.worth.textContent = worth[row.seat()] ?? "";
  }
}

function draw() {
  const isStale = screen.matches(".stale");
  for (const { root, editor, release, key } of sides) {
    const decision = answer.decisions?.[key()];
    const text = fixed()[key()] ?? "";
    const [shover, caller] = key().split(",");
    release.hidden = !text;
    root.classList.toggle("held", Boolean(text));
    editor.point({
      key: key(),
      title: decision?.title ?? (caller ? `${caller} calls ${shover}` : `${shover} shoves`),
      game: "holdem",
      text,
      standIn: decision?.text,
      write: (own, gesture) => fix(key(), own, gesture),
    });
    // An older solution must not paint over a range that is being held.
    if (!isStale || !text) editor.show(decision?.range ?? null);
    editor.annotate(decision?.grid);
    editor.tell(answer.reading?.messages[key()] ?? adviceOn(decision, text));
  }
  if (!isStale) drawDecisions();
}

/** @param {Decision | undefined} decision @param {string} text */
function adviceOn(decision, text) {
  if (decision && !decision.grid)
    return { note: "it has nothing more to put in, so it always plays" };
  return {
    note: text
      ? "held to this range. The rest is the best reply"
      : "solved. Paint or type a range to hold it",
  };
}

function drawDecisions() {
  const { decisions, method, reading, error } = answer;
  if (!decisions) {
    const fault = error ?? (reading && firstError(reading.messages)) ?? "";
    return byId("decisions").replaceChildren(make("p", { className: "error" }, sentence(fault)));
  }
  /** @param {string} key @param {string} pair is shown on a click */
  const cell = (key, pair) => {
    if (!decisions[key]) return make("td");
    const own = button(decisions[key].percent, () => change({ decision: pair }));
    const marks = { ariaPressed: String(shown().includes(key)), ariaLabel: decisions[key].title };
    return make(
      "td",
      {},
      Object.assign(own, marks, { name: key, className: key in fixed() ? "held" : "" }),
    );
  };
  const callers = names().slice(1);
  const head = ["", "Shove", ...callers];
  const body = names()
    .slice(0, -1)
    .map((name) => {
      const calls = callers.map((caller) => cell(`${name},${caller}`, `${name},${caller}`));
      return make("tr", {}, make("th", { scope: "row" }, name), cell(name, `${name},BB`), ...calls);
    });
  const matrix = make(
    "table",
    {},
    make("caption", { className: "hint" }, "In % of hands: each seat's shove, and who calls it."),
    make("tr", {}, ...head.map((own) => make("th", {}, own))),
    ...body,
  );
  redraw(byId("decisions"), div("matrix", matrix), div("blocks", ...drawBlocks(method ?? [])));
}
