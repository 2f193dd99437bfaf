// The whole state is one object, which is also the link.

import { toast } from "../widgets/dom.js";

const VERSION = "1";
const LONGEST_LINK = 500_000; // characters, which every browser takes
const PAUSE = 120; // milliseconds between two writes of the address: browsers drop a flood of them

// A link leaves out what is as it is here, so these values are a part of its format. They stay.
export const FRESH = {
  screen: "calculator",
  ...{ game: "holdem", seats: [""], opponents: 1, chosen: 0, street: "" },
  ...{ board: "", boards: 1, second: "", dead: "" },
  ...{ pot: "", call: "", stacks: "", bets: "", middle: "", prizes: "", others: "" },
  ...{ review: "", hand: -1 },
  ...{ table: ["10", "25", "12", "8"], blinds: "0.5/1", ante: "", bb_ante: "" },
  ...{ payouts: "50, 30, 20", field: "", decision: "SB,BB" },
  fixed: /** @type {string[]} */ ([]), // such as "BTN=40%" and "BTN,BB=TT+"
};

/** @typedef {Readonly<typeof FRESH>} State */
/** @typedef {{[Key in keyof State]: State[Key] extends string ? Key : never}[keyof State]} TextKey */

/** @type {State} */
export let state = FRESH;

/** @param {State} own */
export function linkOf(own) {
  const fields = new URLSearchParams({ v: VERSION });
  for (const [key, value] of Object.entries(own)) {
    if (JSON.stringify(value) === JSON.stringify(FRESH[/** @type {keyof State} */ (key)])) continue;
    for (const one of [value].flat()) fields.append(key, String(one));
  }
  return String(fields);
}

/** Throws if it cannot be read whole: a part of a spot is another question. @param {string} link */
function readLink(link) {
  const fields = new URLSearchParams(link);
  /** @type {Record<string, unknown>} */
  const read = { ...FRESH };
  if (link && fields.get("v") !== VERSION) {
    const isLater = Number(fields.get("v")) > Number(VERSION);
    throw new Error(isLater ? "it is from a later release of pokerodds" : "it has no version");
  }
  fields.delete("v");
  for (const key of new Set(fields.keys())) {
    const values = fields.getAll(key);
    const isNumber = typeof read[key] === "number";
    const fits = values.length === 1 && (!isNumber || /^\d{1,9}$/.test(values[0]));
    if (!Object.hasOwn(FRESH, key) || !(fits || Array.isArray(read[key]))) {
      throw new Error(`its part "${key.slice(0, 30)}" cannot be read`);
    }
    read[key] = Array.isArray(read[key]) ? values : isNumber ? Number(values[0]) : values[0];
  }
  return /** @type {State} */ (read);
}

let draw = () => {};
/** @type {object} that of the latest change */
export let lastGesture = {};
let unwritten = 0; // the timer of a change that is not yet in the address

/**
 * Takes the state from the address, now and whenever that changes.
 * @param {(own: State) => string} faultOf says why the screens could not show a state
 * @param {() => void} onChange
 */
export function follow(faultOf, onChange) {
  draw = onChange;
  const open = () => {
    clearTimeout(unwritten);
    unwritten = 0;
    lastGesture = {};
    try {
      const read = readLink(history.state ?? location.hash.slice(1));
      const fault = faultOf(read);
      if (fault) throw new Error(fault);
      state = read;
    } catch (error) {
      state = FRESH;
      toast(`this link was not opened, as ${error instanceof Error ? error.message : error}`, true);
    }
    draw();
  };
  addEventListener("popstate", open);
  addEventListener("beforeunload", () => unwritten && write("replaceState"));
  open();
}

/**
 * @param {Partial<State>} patch
 * @param {object} gesture changes in a row with the same one are one step for Back
 */
export function change(patch, gesture = {}) {
  const next = { ...state, ...patch };
  if (linkOf(next) === linkOf(state)) return;
  if (gesture === lastGesture) {
    state = next;
    unwritten ||= setTimeout(() => write("replaceState"), PAUSE);
  } else {
    if (unwritten) write("replaceState");
    state = next;
    write("pushState");
  }
  lastGesture = gesture;
  draw();
}

/** A link that is too long stays in the history, for reload and Back. @param {"pushState" | "replaceState"} how */
function write(how) {
  clearTimeout(unwritten);
  unwritten = 0;
  const link = linkOf(state);
  if (link.length <= LONGEST_LINK) return history[how](null, "", `#${link}`);
  if (!history.state) toast("this range is too long for a bookmark; save it by name to keep it");
  history[how](link, "", location.pathname);
}
