"""Keep treys' card integers and rank numbers while you move a program over."""

import pokerodds as po
from pokerodds import treys

old_cards = [268446761, 134228773, 134236965, 8394515, 2106637]  # Ah Kh Kd 9s 7h, from Card.new
cards = [treys.from_card(card) for card in old_cards]
print(*cards)
print("treys rank:", treys.to_rank(po.evaluate(cards)))
