// The part of the state that describes a spot, which is all that the calculator asks and shares.

/**
 * Returns the calculator's fields of a state.
 * @param {import("../app/state.js").State} state
 */
export function spotOf(state) {
  const { game, seats, opponents, chosen, street, board, boards, second, dead } = state;
  const { pot, call, stacks, bets, middle, prizes, others } = state;
  const cards = { game, seats, opponents, chosen, street, board, boards, second, dead };
  return { ...cards, pot, call, stacks, bets, middle, prizes, others };
}
