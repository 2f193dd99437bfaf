// The page's whole state, which is one object. The address holds it too, as a link after the "#".

import { showErrorToast, showToast } from "../widgets/toast.js";

const LINK_VERSION = "1";
const MAX_LINK_LENGTH = 500_000; // characters, which every browser takes
const ADDRESS_WRITE_DELAY = 120; // milliseconds between two writes: browsers drop a flood of them

/**
 * The state in which the page starts.
 * A link leaves out every field that has its value here, so these names and values are a part of
 * the link format, and must not change.
 */
export const FRESH = {
  screen: "calculator",

  // The calculator's cards.
  game: "holdem",
  seats: [""], // each one's cards or range; blank for a random hand
  opponents: 1, // the number of random hands, besides the seats
  chosen: 0, // the seat that the range editor and the panels are about
  street: "", // the one whose filter is being edited; blank for the latest
  board: "",
  boards: 1,
  second: "", // the second board
  dead: "",

  // The calculator's amounts.
  pot: "",
  call: "",
  stacks: "",
  bets: "",
  middle: "", // the pot without those bets
  prizes: "",
  others: "", // the stacks that are not in the hand

  // The screen of hand histories.
  review: "", // the token by which the server knows the review
  hand: -1, // the number of the hand that is being replayed, or -1 for none
  grade_prizes: "",
  grade_chips: "", // all that are in play
  grade_opens: "", // the range of a small raise
  grade_depth: "", // blank for 20 big blinds

  // The tournament screen.
  table: ["10", "25", "12", "8"], // the stacks, ending with the big blind's
  blinds: "0.5/1",
  ante: "",
  bb_ante: "",
  payouts: "50, 30, 20",
  field: "", // the stacks at other tables
  bounties: /** @type {string[]} */ ([]), // by seat, if any seat has one
  progressive: "", // the share of a bounty that is paid at once; blank for all of it
  opener: "", // the position that has raised, if one has
  raise: "", // the amount that it raised to
  opening: "", // its range
  decision: "SB,BB", // the seats that are all in, and then the one whose range is looked at
  fixed: /** @type {string[]} */ ([]), // ranges that are not solved for: "BTN=40%", "BTN,BB=TT+"
};

/** @typedef {Readonly<typeof FRESH>} State */

/**
 * The name of a field of the state that holds a string.
 * @typedef {{[Key in keyof State]: State[Key] extends string ? Key : never}[keyof State]} TextKey
 */

/**
 * Any object that identifies one action of the user's, such as a drag or a visit to a text box.
 * Consecutive changes with the same gesture are one step for Back and for Undo.
 * @typedef {object} Gesture
 */

/** @type {State} */
export let state = FRESH;

/**
 * The gesture that made the latest change.
 * @type {Gesture}
 */
export let lastGesture = {};

let onStateChange = () => {};
let pendingWriteTimer = 0; // not 0 while a change has yet to reach the address

/**
 * Returns the link for a state, as a query string.
 * @param {State} linkedState
 */
export function formatLink(linkedState) {
  const fields = new URLSearchParams({ v: LINK_VERSION });
  for (const [key, value] of Object.entries(linkedState)) {
    if (JSON.stringify(value) === JSON.stringify(FRESH[/** @type {keyof State} */ (key)])) continue;
    for (const item of [value].flat()) fields.append(key, String(item));
  }
  return String(fields);
}

/**
 * Returns the state that a link stands for.
 * It throws if any field cannot be read, since the other fields alone would be a different spot.
 * @param {string} link
 */
function parseLink(link) {
  const fields = new URLSearchParams(link);
  /** @type {Record<string, unknown>} */
  const parsed = { ...FRESH };
  if (link && fields.get("v") !== LINK_VERSION) {
    const isLater = Number(fields.get("v")) > Number(LINK_VERSION);
    throw new Error(isLater ? "it is from a later release of pokerodds" : "it has no version");
  }
  fields.delete("v");
  for (const key of new Set(fields.keys())) {
    const values = fields.getAll(key);
    const isList = Array.isArray(parsed[key]);
    const isNumber = typeof parsed[key] === "number";
    const isValid = isList || (values.length === 1 && (!isNumber || /^\d{1,9}$/.test(values[0])));
    if (!Object.hasOwn(FRESH, key) || !isValid) {
      throw new Error(`its part "${key.slice(0, 30)}" cannot be read`);
    }
    if (isList) parsed[key] = values;
    else parsed[key] = isNumber ? Number(values[0]) : values[0];
  }
  return /** @type {State} */ (parsed);
}

/**
 * Takes the state from the address, now and whenever that changes.
 * @param {(linkedState: State) => void} validate throws if the screens cannot show a state
 * @param {() => void} onChange is called after every change of the state, whatever made it
 */
export function followAddress(validate, onChange) {
  onStateChange = onChange;
  const openLink = () => {
    cancelPendingWrite();
    lastGesture = {};
    try {
      const linkedState = parseLink(history.state ?? location.hash.slice(1));
      validate(linkedState);
      state = linkedState;
    } catch (error) {
      state = FRESH;
      const reason = error instanceof Error ? error.message : error;
      showErrorToast(`this link was not opened, as ${reason}`);
    }
    onStateChange();
  };
  addEventListener("popstate", openLink);
  addEventListener("beforeunload", flushPendingWrite);
  openLink();
}

/**
 * Changes some fields of the state, records that in the address, and redraws the screen.
 * @param {Partial<State>} patch
 * @param {Gesture} gesture
 */
export function changeState(patch, gesture = {}) {
  const nextState = { ...state, ...patch };
  if (formatLink(nextState) === formatLink(state)) return;
  if (gesture === lastGesture) {
    state = nextState;
    if (!pendingWriteTimer) pendingWriteTimer = setTimeout(flushPendingWrite, ADDRESS_WRITE_DELAY);
  } else {
    flushPendingWrite();
    state = nextState;
    writeAddress("pushState");
  }
  lastGesture = gesture;
  onStateChange();
}

function cancelPendingWrite() {
  clearTimeout(pendingWriteTimer);
  pendingWriteTimer = 0;
}

function flushPendingWrite() {
  if (pendingWriteTimer) writeAddress("replaceState");
}

/**
 * Writes the state's link into the address.
 * A link that is too long goes into `history.state` instead, where reload and Back still find it.
 * @param {"pushState" | "replaceState"} historyMethod
 */
function writeAddress(historyMethod) {
  cancelPendingWrite();
  const link = formatLink(state);
  if (link.length <= MAX_LINK_LENGTH) return history[historyMethod](null, "", `#${link}`);
  if (!history.state)
    showToast("this range is too long for a bookmark; save it by name to keep it");
  history[historyMethod](link, "", location.pathname);
}
