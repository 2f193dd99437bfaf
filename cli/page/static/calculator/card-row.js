// The row for a seat, a board or the dead cards: its name, card slots, text box and equity.

import { changeState, state } from "../app/state.js";
import { cardName, makeCardFaces } from "../widgets/cards.js";
import { button, byId, div, make, setInputText, span } from "../widgets/dom.js";
import { makeMessageLine, NO_AUTOCORRECT, onTyping } from "../widgets/fields.js";
import {
  activeFields,
  capacityOf,
  cardsOf,
  holdsRange,
  isSeat,
  setFieldText,
  textOf,
  titleOf,
} from "./card-fields.js";
import { dealTarget, setDealTarget, slotsOf } from "./deck.js";
import { withoutChipsOf } from "./seat-chips.js";

/** @typedef {import("./card-fields.js").CardField} CardField */

const MAX_CARDS_SHOWN = 7;

/**
 * Makes the row for a field.
 * @param {CardField} field
 * @param {() => void} redrawSpot is called when the row may have moved the deck's target
 */
export function makeCardRow(field, redrawSpot) {
  const title = titleOf(field);
  const choosingGesture = {};
  const chooseSeat = () => {
    if (isSeat(field)) changeState({ chosen: field }, choosingGesture);
  };

  const name = isSeat(field)
    ? button(title, chooseSeat, { className: `name series-label series${field}` })
    : span("name", title);
  const slots = button("", () => {
    chooseSeat();
    setDealTarget(field);
    redrawSpot();
  });
  slots.className = "slots";
  const textBox = makeTextBox(field);
  // A click or typing chooses the row. The focus alone does not, as Tab only passes through.
  for (const eventName of ["pointerdown", "beforeinput"]) {
    textBox.addEventListener(eventName, () => {
      chooseSeat();
      if (!holdsRange(field)) setDealTarget(field);
      redrawSpot();
    });
  }
  const equity = make("output", {
    className: "equity",
    ariaLabel: `Equity: ${title}`,
    ariaLive: "off",
  });
  const messageLine = makeMessageLine(textBox);
  const element = div(
    "card-row",
    div("summary", name, messageLine.element, equity),
    div("entry", slots, textBox, makeRemoveButton(field, redrawSpot)),
  );

  const draw = () => {
    element.hidden = !activeFields().includes(field);
    if (element.hidden) return;
    drawSlots(slots, field);
    element.classList.toggle("chosen", field === state.chosen);
    if (isSeat(field)) name.ariaPressed = String(field === state.chosen);
    setInputText(textBox, textOf(field));
  };
  return { field, element, equity, messageLine, draw };
}

/**
 * Makes the box in which a field's cards or range are typed.
 * It is a textarea of one line, since an input would drop the line ends of a pasted range.
 * @param {CardField} field
 */
function makeTextBox(field) {
  const textBox = make("textarea", { rows: 1, wrap: "off", ...NO_AUTOCORRECT });
  if (isSeat(field)) {
    textBox.ariaLabel = `${titleOf(field)}: cards or a range`;
    textBox.placeholder = field === 0 ? "cards or a range" : "random, cards or a range";
  } else {
    textBox.ariaLabel = `${titleOf(field)}, as text`;
    textBox.placeholder = "or type cards";
  }
  textBox.onkeydown = (event) => {
    if (event.key === "Enter") event.preventDefault();
  };
  onTyping(textBox, (text, gesture) => setFieldText(field, text, gesture));
  return textBox;
}

/**
 * Makes the × button, which removes an opponent's seat and clears any other field.
 * @param {CardField} field
 * @param {() => void} redrawSpot
 */
function makeRemoveButton(field, redrawSpot) {
  if (isSeat(field) && field > 0) {
    const ariaLabel = `Remove ${titleOf(field)}`;
    return button("×", () => removeSeat(field), { className: "quiet", ariaLabel });
  }
  const clearField = () => {
    setFieldText(field, "");
    setDealTarget(field);
    redrawSpot();
  };
  return button("×", clearField, { className: "quiet", ariaLabel: `Clear: ${titleOf(field)}` });
}

/**
 * Removes a seat and its chips. If the user would be left alone, a random opponent takes its place.
 * @param {number} seat
 */
function removeSeat(seat) {
  const seats = state.seats.toSpliced(seat, 1);
  const opponents = seats.length === 1 ? Math.max(1, state.opponents) : state.opponents;
  const chosen = state.chosen >= seat ? state.chosen - 1 : state.chosen;
  const chips = opponents === state.opponents ? withoutChipsOf(seat) : {};
  changeState({ seats, opponents, chosen, ...chips });
  byId("add-seat").focus();
}

/**
 * Draws a field's cards in its slots, or a chequered tile if a seat has a range.
 * @param {HTMLButtonElement} slots
 * @param {CardField} field
 */
function drawSlots(slots, field) {
  const cards = cardsOf(field);
  if (isSeat(field) && holdsRange(field)) {
    slots.replaceChildren(span("face range"));
  } else {
    const slotCount = field === "dead" ? 1 : capacityOf(field);
    slots.replaceChildren(...makeCardFaces(slotsOf(field).slice(-MAX_CARDS_SHOWN), slotCount));
  }
  slots.ariaLabel = `Deal to: ${titleOf(field)}. ${cards.map(cardName).join(", ")}`.trim();
  slots.ariaPressed = String(field === dealTarget);
}
