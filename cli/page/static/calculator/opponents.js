// The number of random opponents: a text box, with buttons for one fewer and one more.

import { setup } from "../app/setup.js";
import { changeState, state } from "../app/state.js";
import { byId, byIdAs, setInputText } from "../widgets/dom.js";
import { showErrorToast } from "../widgets/toast.js";

const COUNTING_GESTURE = {}; // so that a run of changes to the count is one step for Back

const countInput = byIdAs("opponents", HTMLInputElement);
let countOnFocus = 0;

countInput.onfocus = () => {
  countOnFocus = state.opponents;
};
countInput.oninput = () => {
  const text = countInput.value;
  const isValid = /^\s*\d+\s*$/.test(text) && Number(text) <= setup.limits.opponents;
  // Invalid text restores the earlier count, or the 3 of a mistyped 30 would stay.
  setOpponentCount(isValid ? Number(text) : countOnFocus);
  if (text && !isValid) showErrorToast(`give 0 to ${setup.limits.opponents} opponents`);
};
countInput.onblur = drawOpponentCount;
byId("fewer").onclick = () => setOpponentCount(state.opponents - 1);
byId("more").onclick = () => setOpponentCount(state.opponents + 1);

/**
 * Sets the number of random opponents, within the server's limit.
 * @param {number} count
 */
function setOpponentCount(count) {
  const opponents = Math.min(setup.limits.opponents, Math.max(0, Math.floor(count)));
  changeState({ opponents }, COUNTING_GESTURE);
}

/** Shows the number of random opponents, unless the user is typing it. */
export function drawOpponentCount() {
  if (document.activeElement !== countInput) setInputText(countInput, String(state.opponents));
}
